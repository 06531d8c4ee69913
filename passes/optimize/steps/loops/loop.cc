#include "passes/optimize/steps/loops/loop.h"

#include <algorithm>

#include "passes/optimize/steps/analyses.h"

namespace dawn {
namespace {

constexpr int64_t kLargestStep = 1 << 16;
// How many variables the search for a stride looks at.
constexpr int kSearchBudget = 64;

std::optional<int64_t> SmallConstant(const Instruction* definition) {
  if (definition == nullptr || !definition->Is(Op::kConstant))
    return std::nullopt;
  int64_t value = definition->constant->bits;
  if (value < -kLargestStep || value > kLargestStep) return std::nullopt;
  return value;
}

}  // namespace

Loop::Loop(const Function& function, const ControlFlow& flow, BlockId header)
    : function_(function),
      flow_(flow),
      blocks_(flow.LoopAt(header)),
      members_(blocks_.begin(), blocks_.end()) {
  for (BlockId from : flow.predecessors(header))
    (Contains(from) ? latches_ : entries_).push_back(from);
  for (BlockId id : blocks_) {
    const Block& block = function.blocks[id];
    for (int i = 0; i < block.parameters.size(); ++i) {
      defined_.insert(block.parameters[i]);
      parameters_[block.parameters[i]] = {id, i};
    }
    for (const Instruction& instruction : block.instructions) {
      if (instruction.result != kNoVar) defined_.insert(instruction.result);
    }
  }
}

bool Loop::AlwaysRuns(BlockId block) const {
  return std::ranges::all_of(
      latches_, [&](BlockId latch) { return flow_.Dominates(block, latch); });
}

std::optional<Stride> Loop::StrideOf(
    int index, const std::vector<const Instruction*>& definitions) const {
  Var parameter = function_.blocks[header()].parameters[index];
  if (function_.variables[parameter] != Layout::kInt) return std::nullopt;
  int budget = kSearchBudget;
  return DistanceAlong(parameter, latches_, index, definitions, budget);
}

// The range over what each of the jumps gives as its argument at `index`.
std::optional<Stride> Loop::DistanceAlong(
    Var from, const BlockIds& jumps, int index,
    const std::vector<const Instruction*>& definitions, int& budget) const {
  std::optional<Stride> all;
  for (BlockId id : jumps) {
    const Instruction& jump = function_.blocks[id].terminator();
    if (!jump.Is(Op::kJump)) return std::nullopt;
    std::optional<Stride> one =
        Distance(from, jump.arguments[index], definitions, budget);
    if (!one) return std::nullopt;
    if (!all) all = one;
    all = {std::min(all->least, one->least),
           std::max(all->greatest, one->greatest)};
  }
  return all;
}

std::optional<Stride> Loop::Distance(
    Var from, Var to, const std::vector<const Instruction*>& definitions,
    int& budget) const {
  if (to == from) return Stride();
  if (--budget < 0 || !Defines(to)) return std::nullopt;
  if (auto join = parameters_.find(to); join != parameters_.end()) {
    auto [block, index] = join->second;
    if (IsLoopHeader(flow_, block)) return std::nullopt;
    return DistanceAlong(from, flow_.predecessors(block), index, definitions,
                         budget);
  }
  const Instruction& sum = *definitions[to];
  bool subtracts = sum.Is(Primitive::kIntSubtract);
  if (!subtracts && !sum.Is(Primitive::kIntAdd)) return std::nullopt;
  int side = subtracts || SmallConstant(definitions[sum.arguments[1]]) ? 1 : 0;
  std::optional<int64_t> step = SmallConstant(definitions[sum.arguments[side]]);
  if (!step) return std::nullopt;
  std::optional<Stride> before =
      Distance(from, sum.arguments[1 - side], definitions, budget);
  if (!before) return std::nullopt;
  int64_t added = subtracts ? -*step : *step;
  return Stride{before->least + added, before->greatest + added};
}

}  // namespace dawn
