#include "passes/optimize/steps/analyses.h"

#include <algorithm>
#include <utility>

namespace dawn {
namespace {

constexpr int kMaxCompared = 32;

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

bool AreEqual(Var a, Var b, const std::vector<const Instruction*>& definitions,
              int& budget) {
  if (a == b) return true;
  const Instruction* first = definitions[a];
  const Instruction* second = definitions[b];
  if (--budget < 0 || first == nullptr || second == nullptr ||
      first->op != second->op)
    return false;
  // An array's element is no function of the variables, as std stores in place.
  bool is_function =
      first->Is(Op::kConstant) || first->Is(Op::kConstruct) ||
      first->Is(Op::kField) ||
      (first->Is(Op::kPrimitive) && InfoOf(first->primitive).is_shared &&
       IsRemovable(*first));
  return is_function && first->constant == second->constant &&
         first->shape == second->shape &&
         first->primitive == second->primitive &&
         first->numbers == second->numbers &&
         std::ranges::equal(
             first->arguments, second->arguments,
             [&](Var x, Var y) { return AreEqual(x, y, definitions, budget); });
}

}  // namespace

std::vector<int> CountUses(const Function& function) {
  std::vector<int> uses(function.variables.size());
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      for (Var argument : instruction.arguments) ++uses[argument];
    }
  }
  return uses;
}

bool HasPrimitive(const Function& function, Primitive primitive) {
  return std::ranges::any_of(function.blocks, [&](const Block& block) {
    return std::ranges::any_of(block.instructions, [&](const Instruction& it) {
      return it.Is(primitive);
    });
  });
}

bool AreEqual(Var a, Var b,
              const std::vector<const Instruction*>& definitions) {
  int budget = kMaxCompared;
  return AreEqual(a, b, definitions, budget);
}

bool HoldsReference(Layout layout) {
  return layout == Layout::kRef ||
         (IsValue(layout) &&
          std::ranges::count(ValueLayoutOf(layout).parts, Layout::kRef) > 0);
}

bool MayUpdateArguments(const Instruction& instruction) {
  return instruction.Is(Op::kCall) || instruction.Is(Op::kCallCode) ||
         (instruction.Is(Op::kPrimitive) &&
          std::ranges::count(InfoOf(instruction.primitive).parameters,
                             Passing::kUpdated,
                             &PrimitiveParameter::passing) > 0);
}

bool IsLoopHeader(const ControlFlow& flow, BlockId block) {
  return std::ranges::any_of(flow.predecessors(block), [&](BlockId from) {
    return flow.Dominates(block, from);
  });
}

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
