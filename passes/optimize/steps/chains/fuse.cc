#include "passes/optimize/steps/chains/fuse.h"

#include <optional>
#include <utility>

#include "passes/optimize/steps/chains/chain.h"
#include "passes/optimize/steps/chains/helpers.h"

namespace dawn {
namespace {

// How deeply helpers may call helpers.
constexpr int kMaxHelperRounds = 6;
// Each chain has its function analysed again. This bounds their number times
// its size, which keeps the step linear.
constexpr int kWorkPerFunction = 100000;

}  // namespace

struct Fuser::Analyses {
  Analyses(const CoreModule& program, const StdCalls& calls, bool keeps_calls)
      : bodies(program, calls),
        helpers(bodies, keeps_calls),
        behaviors(bodies),
        replays(bodies, behaviors) {}

  Bodies bodies;
  Helpers helpers;
  Behaviors behaviors;
  Replays replays;
};

Fuser::Fuser(const CoreModule& program, const StdCalls& calls, bool keeps_calls)
    : analyses_(std::make_unique<Analyses>(program, calls, keeps_calls)) {}

Fuser::~Fuser() = default;

bool Fuser::HasStage(const Function& function) {
  return !function.origin.Has(Derivation::kMerged) &&
         analyses_->helpers.HasStage(function);
}

bool Fuser::Run(Function& function) {
  auto& [bodies, helpers, behaviors, replays] = *analyses_;
  // On a copy, as the helpers stay calls unless a chain comes of it.
  Function fused = function;
  Normalize(fused);
  for (int round = 0; round < kMaxHelperRounds && helpers.Inline(fused);
       ++round)
    Normalize(fused);
  bool changed = false;
  for (int work = 0; work < kWorkPerFunction;
       work += fused.InstructionCount()) {
    std::optional<Chain> chain = FindChain(FunctionView(bodies.calls(), fused),
                                           bodies, behaviors, replays);
    if (!chain) break;
    WriteChain(*chain, replays, fused);
    Normalize(fused);
    changed = true;
  }
  if (changed) function = std::move(fused);
  return changed;
}

}  // namespace dawn
