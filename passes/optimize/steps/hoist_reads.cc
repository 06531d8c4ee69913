#include <algorithm>
#include <optional>

#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

// How far back a read looks, which keeps the step linear.
constexpr int kWindow = 32;

// These always end, and do nothing but read. `cannot_fail` says less: such a
// function may still print or loop.
bool IsTotalRead(std::optional<Std> callee) {
  return callee == Std::kListLen || callee == Std::kMapLen ||
         callee == Std::kSetLen || callee == Std::kStringLen ||
         callee == Std::kBytesLen || callee == Std::kListIsEmpty ||
         callee == Std::kListGet || callee == Std::kListLast;
}

// Whether a program could not tell if `index` ran before `other`.
bool CanPass(const Instruction& index, const Instruction& other,
             std::optional<Std> callee) {
  // These fail together, with the same message.
  if (callee == Std::kListIndex || callee == Std::kListSet)
    return other.arguments[0] == index.arguments[0] &&
           other.arguments[1] == index.arguments[1];
  return IsRemovable(other) || IsTotalRead(callee) || IsAppend(other, callee) ||
         callee == Std::kListWithoutEnds || callee == Std::kListTake ||
         callee == Std::kListDrop;
}

bool Uses(const Instruction& instruction, Var var) {
  return std::ranges::count(instruction.arguments, var) > 0;
}

// The earliest place before an update of its container that the read can have.
int PlaceFor(int at, const Block& block, const Function& function,
             const StdCalls& calls) {
  const Instruction& read = block.instructions[at];
  std::optional<Std> reader = calls.CalleeOf(read);
  bool can_fail = reader == Std::kListIndex;
  if (!can_fail && !IsTotalRead(reader)) return at;
  int place = at;
  for (int i = at - 1; i >= std::max(at - kWindow, 0); --i) {
    const Instruction& other = block.instructions[i];
    std::optional<Std> callee = calls.CalleeOf(other);
    if (Uses(read, other.result) || (can_fail && !CanPass(read, other, callee)))
      break;
    // What takes the container and gives a reference may give its update.
    if (Uses(other, read.arguments[0]) && !IsRemovable(other) &&
        IsObject(function.variables[other.result]) &&
        callee != Std::kListIndex && !IsTotalRead(callee))
      place = i;
  }
  return place;
}

}  // namespace

bool HoistReads(const StdCalls& calls, Function& function) {
  auto is_load = [](const Instruction& it) { return it.is_load(); };
  bool changed = false;
  for (Block& block : function.blocks) {
    auto first = block.instructions.begin();
    // Constants go first, so that a constant index holds no read back.
    if (!std::is_partitioned(first, block.instructions.end(), is_load)) {
      std::stable_partition(first, block.instructions.end(), is_load);
      changed = true;
    }
    for (int at = 0; at < block.instructions.size(); ++at) {
      int place = PlaceFor(at, block, function, calls);
      std::rotate(first + place, first + at, first + at + 1);
      changed |= place != at;
    }
  }
  return changed;
}

}  // namespace dawn
