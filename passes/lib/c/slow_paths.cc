#include "passes/lib/c/slow_paths.h"

#include "ir-schema/core/control_flow.h"
#include "passes/lib/native/represent.h"

namespace dawn {

std::vector<bool> FindUsualBlocks(const Function& function) {
  std::vector<bool> is_nearly_always_true(function.variables.size());
  std::vector<bool> is_usual(function.blocks.size());
  is_usual[kEntryBlock] = true;
  for (BlockId id : BlockOrder(function)) {
    if (!is_usual[id]) continue;
    for (const Instruction& instruction : function.blocks[id].instructions) {
      if (IsNearlyAlwaysTrue(instruction))
        is_nearly_always_true[instruction.result] = true;
    }
    const Instruction& last = function.blocks[id].terminator();
    if (last.Is(Op::kSwitch) && last.numbers.size() == 1 &&
        is_nearly_always_true[last.arguments[0]]) {
      is_usual[last.targets[last.numbers[0] == 1 ? 0 : 1]] = true;
      continue;
    }
    for (BlockId target : last.targets) is_usual[target] = true;
  }
  return is_usual;
}

absl::flat_hash_set<Symbol> FindSlowPaths(
    const std::vector<const Function*>& functions) {
  absl::flat_hash_set<Symbol> slow;
  absl::flat_hash_set<Symbol> usual;
  for (const Function* function : functions) {
    std::vector<bool> is_usual = FindUsualBlocks(*function);
    for (BlockId id = kEntryBlock; id < function->blocks.size(); ++id) {
      for (const Instruction& call : function->blocks[id].instructions) {
        if (call.Is(Op::kCall) && call.function != function->name)
          (is_usual[id] ? usual : slow).insert(call.function);
      }
    }
  }
  absl::erase_if(slow, [&](Symbol name) { return usual.contains(name); });
  return slow;
}

}  // namespace dawn
