#include "passes/emit-jvm/storage.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "passes/lib/core/liveness.h"

namespace dawn {

bool HasWideCase(const Instruction& choice) {
  return choice.Is(Op::kSwitch) &&
         std::any_of(choice.numbers.begin(), choice.numbers.end(),
                     [](int64_t number) {
                       return number != static_cast<int32_t>(number);
                     });
}

Storage::Storage(const Function& function, const ControlFlow& flow,
                 std::vector<Layout> layouts)
    : function_(function),
      layouts_(std::move(layouts)),
      use_counts_(function.variables.size()),
      in_place_(function.variables.size()),
      locals_(function.variables.size(), -1),
      partners_(function.variables.size(), kNoVar) {
  // Count uses, and pair each argument of a jump with the parameter that takes
  // it: if they get one local, the jump moves nothing.
  for (BlockId id : flow.order()) {
    for (const Instruction& instruction : function.blocks[id].instructions) {
      if (instruction.is_load()) in_place_[instruction.result] = &instruction;
      for (size_t i = 0; i < instruction.arguments.size(); ++i) {
        Var argument = instruction.arguments[i];
        ++use_counts_[argument];
        if (!instruction.Is(Op::kJump)) continue;
        Var parameter = function.blocks[instruction.targets[0]].parameters[i];
        partners_[argument] = parameter;
        if (partners_[parameter] == kNoVar) partners_[parameter] = argument;
      }
    }
  }
  // Rebuild expression trees from each block's end, so that a value with one
  // use can wait on the operand stack.
  for (BlockId id : flow.order()) {
    const Block& block = function.blocks[id];
    for (size_t end = block.instructions.size(); end > 0;)
      end = FoldOperands(block, block.instructions[end - 1], end - 1);
  }
  // Colour the rest greedily. The JVM puts parameters in the first locals.
  for (Var parameter : function.parameters()) {
    locals_[parameter] = static_cast<int>(local_layouts_.size());
    local_layouts_.push_back(function.variables[parameter]);
  }
  // In this order a definition comes before its uses, so one sweep is enough.
  Liveness liveness(function, flow,
                    [&](Var var) { return InPlace(var) == nullptr; });
  for (BlockId id : flow.order())
    AssignLocals(id, liveness.in[id], liveness.out[id]);
}

size_t Storage::FoldOperands(const Block& block, const Instruction& instruction,
                             size_t end) {
  // A TRY guards only its own call, and a wide SWITCH reads its operand again.
  if (instruction.Is(Op::kTry) || HasWideCase(instruction)) return end;
  // The last operand is pushed last. Each folds only if the instruction just
  // before the tree makes it, so nothing changes its order.
  for (auto argument = instruction.arguments.rbegin();
       argument != instruction.arguments.rend(); ++argument) {
    while (end > 0 && block.instructions[end - 1].is_load()) --end;
    if (end == 0 || block.instructions[end - 1].result != *argument ||
        use_counts_[*argument] != 1)
      continue;
    in_place_[*argument] = &block.instructions[end - 1];
    end = FoldOperands(block, block.instructions[end - 1], end - 1);
  }
  return end;
}

// The locals that a tree reads. They are in use until its root runs.
void Storage::AppendLeaves(const Instruction& instruction, Vars& leaves) const {
  for (Var argument : instruction.arguments) {
    if (InPlace(argument) != nullptr) {
      AppendLeaves(*InPlace(argument), leaves);
    } else {
      leaves.push_back(argument);
    }
  }
}

void Storage::Assign(Var var, std::vector<bool>& is_taken) {
  if (use_counts_[var] == 0) return;
  auto is_free = [&](int local) {
    return local >= 0 && !is_taken[local] &&
           local_layouts_[local] == layouts_[var];
  };
  // Take the partner's local, or else the first free one, or else a new one.
  int& local = locals_[var];
  if (local < 0 && partners_[var] != kNoVar && is_free(locals_[partners_[var]]))
    local = locals_[partners_[var]];
  for (int i = 0; local < 0 && i < is_taken.size(); ++i) {
    if (is_free(i)) local = i;
  }
  if (local < 0) {
    local = static_cast<int>(local_layouts_.size());
    local_layouts_.push_back(layouts_[var]);
    is_taken.push_back(true);
  }
  is_taken[local] = true;
}

void Storage::AssignLocals(BlockId id, const Vars& live_in,
                           const Vars& live_out) {
  const Block& block = function_.blocks[id];
  // Count the reads that are still to come. Being live at the end is one more.
  std::vector<Vars> leaves(block.instructions.size());
  absl::flat_hash_map<Var, int> uses_left;
  for (Var var : live_out) ++uses_left[var];
  for (size_t i = 0; i < leaves.size(); ++i) {
    if (!IsInPlace(block.instructions[i]))
      AppendLeaves(block.instructions[i], leaves[i]);
    for (Var var : leaves[i]) ++uses_left[var];
  }
  // Walk forwards. A local is free after its last read, even for the result of
  // the instruction that reads it.
  std::vector<bool> is_taken(local_layouts_.size());
  for (Var var : live_in) is_taken[locals_[var]] = true;
  for (Var parameter : block.parameters) Assign(parameter, is_taken);
  for (size_t i = 0; i < leaves.size(); ++i) {
    const Instruction& instruction = block.instructions[i];
    for (Var var : leaves[i]) {
      if (--uses_left[var] == 0) is_taken[locals_[var]] = false;
    }
    if (instruction.result != kNoVar && !IsInPlace(instruction))
      Assign(instruction.result, is_taken);
  }
}

}  // namespace dawn
