#include "passes/optimize/steps/analyses.h"

#include <utility>

namespace dawn {
namespace {

// std has a slow path for when one of these is false.
bool IsUsuallyTrue(const Instruction& test) {
  return test.Is(Primitive::kObjectIsArray) || test.Is(Primitive::kIntWithin) ||
         test.Is(Primitive::kArrayCanSet) ||
         test.Is(Primitive::kArrayCanGrow) ||
         test.Is(Primitive::kArrayCanStore);
}

// The target that a SWITCH seldom takes, if any.
BlockId UnlikelyTarget(const Instruction& choice,
                       const std::vector<const Instruction*>& definitions) {
  if (!choice.Is(Op::kSwitch) || choice.numbers.size() != 1) return kNoBlock;
  const Instruction* test = definitions[choice.arguments[0]];
  if (test == nullptr || !IsUsuallyTrue(*test)) return kNoBlock;
  return choice.targets[choice.numbers[0] == 0 ? 0 : 1];
}

}  // namespace

std::vector<bool> FindColdBlocks(const Function& function,
                                 const ControlFlow& flow) {
  std::vector<const Instruction*> definitions = FindDefinitions(function);
  // Heat spreads from the entry, along every edge but an unlikely one.
  std::vector<bool> is_cold(function.blocks.size(), true);
  is_cold[0] = false;
  for (BlockId id : flow.order()) {
    const Instruction& last = function.blocks[id].terminator();
    if (id != 0 && (last.Is(Op::kUnreachable) || last.Is(Op::kRaise)))
      is_cold[id] = true;
    if (is_cold[id]) continue;
    BlockId unlikely = UnlikelyTarget(last, definitions);
    for (BlockId target : last.targets) {
      if (target != unlikely) is_cold[target] = false;
    }
  }
  return is_cold;
}

std::vector<bool> FindUnsafeToRead(const Function& function) {
  if (function.origin.Has(Derivation::kMerged))
    return std::vector<bool>(function.variables.size(), true);
  std::vector<Var> undefined;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kUndefined))
        undefined.push_back(instruction.result);
    }
  }
  return FollowJumps(function, std::move(undefined));
}

}  // namespace dawn
