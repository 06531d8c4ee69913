// Liveness for functions so large that a list for each block may not fit in
// memory. It follows 64 variables at a time, as the bits of a word.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "ir-schema/core/control_flow.h"

namespace dawn {

class BatchLiveness {
 public:
  // Bit i stands for a batch's variable i.
  using Bits = uint64_t;

  BatchLiveness(const Function& function, const ControlFlow& flow);

  // The variables that another block than their own uses, of those that
  // `is_tracked` admits.
  std::vector<Var> Crossing(absl::FunctionRef<bool(Var)> is_tracked) const;
  BlockId defined_in(Var var) const { return defined_in_[var]; }
  // Other than the block that defines it, in the order of the flow.
  const BlockIds& used_in(Var var) const { return used_in_[var]; }

  // Cuts `vars` into batches, and visits each once its liveness is known.
  void ForEachBatch(std::span<const Var> vars,
                    absl::FunctionRef<void(std::span<const Var>)> visit);

  // Of the batch that is being visited. Outside `blocks` none of it is live.
  const std::vector<BlockId>& blocks() const { return blocks_; }
  Bits in(BlockId block) const { return states_[block].in; }
  Bits out(BlockId block) const { return states_[block].out; }

 private:
  struct State {
    Bits in = 0;
    Bits out = 0;
    Bits defined = 0;
    bool is_listed = false;
    bool is_pending = false;
  };

  State& Touch(BlockId block);
  void Solve(std::span<const Var> batch);

  const ControlFlow& flow_;
  std::vector<int> rank_;
  std::vector<BlockId> defined_in_;
  std::vector<BlockIds> used_in_;
  std::vector<State> states_;
  std::vector<BlockId> blocks_;
};

}  // namespace dawn
