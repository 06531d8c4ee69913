#include "passes/emit-x64/block_layout.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "passes/lib/core/definitions.h"
#include "passes/lib/native/represent.h"

namespace dawn {
namespace {

constexpr float kTurnsOfLoop = 8;
constexpr float kMostRuns = 1e12;
// The odds of a branch, against its usual sibling's.
constexpr float kRareOdds = 0.0001;
constexpr float kSharedOdds = 0.25;

using Odds = absl::InlinedVector<float, 2>;

class Guesser {
 public:
  Guesser(const Function& function, const ControlFlow& flow)
      : function_(function),
        definitions_(FindDefinitions(function)),
        depths_(flow.LoopDepths()),
        only_fails_(function.blocks.size()) {
    for (size_t i = flow.order().size(); i-- > 0;) {
      BlockId id = flow.order()[i];
      const Instruction& last = function.blocks[id].terminator();
      only_fails_[id] = !last.Is(Op::kReturn) &&
                        std::ranges::all_of(last.targets, [&](BlockId to) {
                          return only_fails_[to];
                        });
    }
  }

  // For each of the block's targets.
  Odds OddsAfter(BlockId id) const {
    const Instruction& last = function_.blocks[id].terminator();
    Odds odds;
    for (size_t i = 0; i < last.targets.size(); ++i) {
      BlockId to = last.targets[i];
      float chance =
          only_fails_[to] && !only_fails_[id] ? kRareOdds : OddsOfTest(last, i);
      odds.push_back(depths_[to] < depths_[id] && last.Is(Op::kSwitch)
                         ? chance / kTurnsOfLoop
                         : chance);
    }
    return odds;
  }

 private:
  float OddsOfTest(const Instruction& choice, size_t target) const {
    if (choice.numbers.size() != 1) return 1;
    const Instruction* test = definitions_[choice.arguments[0]];
    if (test == nullptr) return 1;
    bool is_true = (choice.numbers[0] != 0) == (target == 0);
    if (is_true)
      return test->Is(Primitive::kFailurePending)      ? kRareOdds
             : test->Is(Primitive::kSuspensionPending) ? kSharedOdds
                                                       : 1;
    if (test->Is(Op::kIsUnique)) return kSharedOdds;
    return IsNearlyAlwaysTrue(*test) ? kRareOdds : 1;
  }

  const Function& function_;
  std::vector<const Instruction*> definitions_;
  std::vector<int> depths_;
  // Whether every path from the block ends in an UNREACHABLE.
  std::vector<bool> only_fails_;
};

}  // namespace

BlockLayout::BlockLayout(const Function& function, const ControlFlow& flow)
    : frequencies(function.blocks.size()) {
  // Each block shares its runs among those after it. A loop multiplies them.
  Guesser guesser(function, flow);
  std::vector<BlockIds> likeliest_first(function.blocks.size());
  std::vector<bool> is_usual(function.blocks.size());
  std::vector<bool> is_done(function.blocks.size());
  frequencies[kEntryBlock] = 1;
  is_usual[kEntryBlock] = true;
  for (BlockId id : flow.order()) {
    if (std::ranges::any_of(flow.predecessors(id),
                            [&](BlockId from) { return !is_done[from]; }))
      frequencies[id] = std::min(frequencies[id] * kTurnsOfLoop, kMostRuns);
    is_done[id] = true;
    const auto& targets = function.blocks[id].terminator().targets;
    Odds odds = guesser.OddsAfter(id);
    float total = std::accumulate(odds.begin(), odds.end(), 0.0F);
    absl::InlinedVector<std::pair<float, size_t>, 2> ranked;
    for (size_t i = 0; i < targets.size(); ++i) {
      if (is_done[targets[i]]) continue;
      frequencies[targets[i]] += frequencies[id] * odds[i] / total;
      if (is_usual[id] && odds[i] > kRareOdds) is_usual[targets[i]] = true;
      ranked.emplace_back(-odds[i], i);
    }
    std::ranges::sort(ranked);
    for (auto [unused, i] : ranked) likeliest_first[id].push_back(targets[i]);
  }

  // A reverse postorder puts first the target that it visits last.
  std::vector<bool> is_seen(function.blocks.size());
  for (std::vector<BlockId> stack = {kEntryBlock}; !stack.empty();) {
    BlockIds& left = likeliest_first[stack.back()];
    if (left.empty()) {
      order.push_back(stack.back());
      stack.pop_back();
      continue;
    }
    BlockId next = left.back();
    left.pop_back();
    if (!is_seen[next]) stack.push_back(next);
    is_seen[next] = true;
  }
  std::ranges::reverse(order);
  std::stable_partition(order.begin(), order.end(),
                        [&](BlockId id) { return is_usual[id]; });
}

}  // namespace dawn
