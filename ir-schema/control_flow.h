// The shape of a Core function's graph of blocks.
#pragma once

#include <vector>

#include "ir-schema/core.h"

namespace dawn {

// A snapshot: it is stale once a terminator changes.
class ControlFlow {
 public:
  explicit ControlFlow(const Function& function);

  // The reachable blocks in reverse postorder, so definitions precede uses.
  const std::vector<BlockId>& order() const { return order_; }
  bool IsReachable(BlockId block) const { return rank_[block] >= 0; }
  // One entry for each edge from a reachable block.
  const Vars& predecessors(BlockId block) const { return predecessors_[block]; }
  // Whether every path to `b` goes through `a`. Both must be reachable.
  bool Dominates(BlockId a, BlockId b) const {
    return enter_[a] <= enter_[b] && enter_[b] < enter_[a] + subtree_size_[a];
  }
  // The number of loops around each block.
  std::vector<int> LoopDepths() const;

 private:
  void FindOrder(const Function& function);
  void FindDominators();

  std::vector<BlockId> order_;
  std::vector<int> rank_;
  std::vector<Vars> predecessors_;
  // A preorder numbering of the dominator tree.
  std::vector<int> enter_;
  std::vector<int> subtree_size_;
};

// Whether the result of the instruction at `index` is returned at once, maybe
// through blocks that only pass it on.
bool IsInTailPosition(const Function& function, const Block& block,
                      size_t index);

}  // namespace dawn
