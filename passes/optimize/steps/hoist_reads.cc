#include <algorithm>

#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/std_calls.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

// How far back a read looks, which keeps the step linear.
constexpr int kWindow = 32;

bool IsReadThatCannotFail(const Instruction& call) {
  for (absl::string_view name :
       {"internal/vector.Len[List].len", "internal/table.Len[Map].len",
        "set.Len[Set].len", "internal/core.Len[String].len",
        "internal/core.Len[Bytes].len", "list.is_empty", "list.get",
        "list.last"}) {
    if (CallsStd(call, name)) return true;
  }
  return false;
}

// Whether a program could not tell if `index` ran before `other`.
bool CanPass(const Instruction& index, const Instruction& other) {
  // These fail together, with the same message.
  if (IndexesList(other) || SetsInList(other))
    return other.arguments[0] == index.arguments[0] &&
           other.arguments[1] == index.arguments[1];
  return IsRemovable(other) || IsReadThatCannotFail(other) ||
         CallsStd(other, "internal/vector.push") ||
         CallsStd(other, "list.take") || CallsStd(other, "list.drop");
}

bool Uses(const Instruction& instruction, Var var) {
  return std::count(instruction.arguments.begin(), instruction.arguments.end(),
                    var) > 0;
}

// The earliest place before an update of its container that the read can have.
int PlaceFor(int at, const Block& block, const Function& function) {
  const Instruction& read = block.instructions[at];
  bool can_fail = IndexesList(read);
  if (!can_fail && !IsReadThatCannotFail(read)) return at;
  int place = at;
  for (int i = at - 1; i >= std::max(at - kWindow, 0); --i) {
    const Instruction& other = block.instructions[i];
    if (Uses(read, other.result) || (can_fail && !CanPass(read, other))) break;
    if (Uses(other, read.arguments[0]) && !IsRemovable(other) &&
        function.variables[other.result] == Layout::kRef &&
        !IndexesList(other) && !IsReadThatCannotFail(other))
      place = i;
  }
  return place;
}

}  // namespace

bool HoistReads(Function& function) {
  auto is_constant = [](const Instruction& instruction) {
    return instruction.Is(Op::kConstant);
  };
  bool changed = false;
  for (Block& block : function.blocks) {
    auto first = block.instructions.begin();
    // Constants go first, so that a constant index holds no read back.
    if (!std::is_partitioned(first, block.instructions.end(), is_constant)) {
      std::stable_partition(first, block.instructions.end(), is_constant);
      changed = true;
    }
    for (int at = 0; at < block.instructions.size(); ++at) {
      int place = PlaceFor(at, block, function);
      std::rotate(first + place, first + at, first + at + 1);
      changed |= place != at;
    }
  }
  return changed;
}

}  // namespace dawn
