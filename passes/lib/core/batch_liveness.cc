#include "passes/lib/core/batch_liveness.h"

#include <algorithm>
#include <limits>
#include <queue>
#include <utility>

namespace dawn {

BatchLiveness::BatchLiveness(const Function& function, const ControlFlow& flow)
    : flow_(flow),
      rank_(function.blocks.size()),
      defined_in_(function.variables.size()),
      used_in_(function.variables.size()),
      states_(function.blocks.size()) {
  int rank = 0;
  for (BlockId id : flow.order()) {
    rank_[id] = rank++;
    for (Var parameter : function.blocks[id].parameters)
      defined_in_[parameter] = id;
    for (const Instruction& instruction : function.blocks[id].instructions) {
      for (Var argument : instruction.arguments) {
        BlockIds& users = used_in_[argument];
        if (id != defined_in_[argument] &&
            (users.empty() || users.back() != id))
          users.push_back(id);
      }
      if (instruction.result != kNoVar) defined_in_[instruction.result] = id;
    }
  }
}

std::vector<Var> BatchLiveness::Crossing(
    absl::FunctionRef<bool(Var)> is_tracked) const {
  std::vector<Var> crossing;
  for (Var var{}; var < used_in_.size(); ++var) {
    if (!used_in_[var].empty() && is_tracked(var)) crossing.push_back(var);
  }
  return crossing;
}

void BatchLiveness::ForEachBatch(
    std::span<const Var> vars,
    absl::FunctionRef<void(std::span<const Var>)> visit) {
  constexpr size_t kBatchSize = std::numeric_limits<Bits>::digits;
  for (size_t first = 0; first < vars.size(); first += kBatchSize) {
    std::span<const Var> batch =
        vars.subspan(first, std::min(kBatchSize, vars.size() - first));
    Solve(batch);
    visit(batch);
    for (BlockId block : blocks_) states_[block] = {};
    blocks_.clear();
  }
}

BatchLiveness::State& BatchLiveness::Touch(BlockId block) {
  if (!std::exchange(states_[block].is_listed, true)) blocks_.push_back(block);
  return states_[block];
}

void BatchLiveness::Solve(std::span<const Var> batch) {
  // The latest block goes first, so outside loops each is visited once.
  std::priority_queue<int> pending;
  auto make_live = [&](BlockId block, Bits bits) {
    State& state = Touch(block);
    bits &= ~(state.defined | state.in);
    state.in |= bits;
    if (bits != 0 && !std::exchange(state.is_pending, true))
      pending.push(rank_[block]);
  };
  for (size_t i = 0; i < batch.size(); ++i) {
    Touch(defined_in_[batch[i]]).defined |= Bits{1} << i;
    for (BlockId user : used_in_[batch[i]]) make_live(user, Bits{1} << i);
  }
  while (!pending.empty()) {
    BlockId block = flow_.order()[pending.top()];
    pending.pop();
    states_[block].is_pending = false;
    for (BlockId from : flow_.predecessors(block)) {
      make_live(from, in(block));
      states_[from].out |= in(block);
    }
  }
}

}  // namespace dawn
