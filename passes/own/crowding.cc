#include "passes/own/crowding.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/lent.h"
#include "passes/lib/core/batch_liveness.h"
#include "passes/lib/core/spill.h"

namespace dawn {
namespace {

// To follow a reference through a block costs this much less than to drop it.
constexpr int64_t kFollowedPerDrop = 32;

struct Crowding {
  // Over all blocks, the references that are live as one starts.
  int64_t live = 0;
  // Over all edges, those that die there. Each may need a drop.
  int64_t dying = 0;
};

Crowding Measure(const Function& function,
                 absl::FunctionRef<bool(Var)> is_counted) {
  ControlFlow flow(function);
  BatchLiveness live(function, flow);
  Crowding crowding;
  live.ForEachBatch(live.Crossing(is_counted), [&](std::span<const Var>) {
    for (BlockId block : live.blocks()) {
      crowding.live += std::popcount(live.in(block));
      for (BlockId target : function.blocks[block].terminator().targets)
        crowding.dying += std::popcount(live.out(block) & ~live.in(target));
    }
  });
  return crowding;
}

}  // namespace

void CountWithinBudget(Function& function,
                       absl::FunctionRef<void(Function&)> add_counts) {
  // Most functions are too small to be measured.
  int64_t budget = GrowthBudget(function);
  if (std::ranges::count(function.variables, Layout::kRef) *
          std::ssize(function.blocks) <=
      budget)
    return add_counts(function);

  std::vector<bool> is_lent = FindLent(function);
  auto is_counted = [&](Var var) {
    return function.variables[var] == Layout::kRef && !is_lent[var];
  };
  Crowding crowding = Measure(function, is_counted);
  if (crowding.live + crowding.dying <= kFollowedPerDrop * budget) {
    if (crowding.dying <= budget) return add_counts(function);
    // Many need no drop, or share one, but only trying shows how many.
    Function counted = function;
    add_counts(counted);
    if (counted.InstructionCount() - function.InstructionCount() <= budget) {
      function = std::move(counted);
      return;
    }
  }
  Spill(function, is_counted);
  add_counts(function);
}

}  // namespace dawn
