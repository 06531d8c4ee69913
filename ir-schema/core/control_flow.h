// The shape of a Core function's graph of blocks.
#pragma once

#include <vector>

#include "ir-schema/core/core.h"

namespace dawn {

// The reachable blocks in reverse postorder, so definitions precede uses.
std::vector<BlockId> BlockOrder(const Function& function);

// A snapshot: it is stale once a terminator changes.
class ControlFlow {
 public:
  explicit ControlFlow(const Function& function);

  // The function's `BlockOrder`.
  const std::vector<BlockId>& order() const { return order_; }
  // One entry for each edge from a reachable block.
  const BlockIds& predecessors(BlockId block) const {
    return predecessors_[block];
  }
  // Whether every path to `b` goes through `a`. Both must be reachable.
  bool Dominates(BlockId a, BlockId b) const {
    return enter_[a] <= enter_[b] && enter_[b] < enter_[a] + subtree_size_[a];
  }
  // The nearest other block that dominates it, or the entry for the entry.
  BlockId dominator(BlockId block) const { return dominators_[block]; }
  // The blocks of the loop that starts at `header`, in order. Maybe none.
  std::vector<BlockId> LoopAt(BlockId header) const;
  // The number of loops around each block.
  std::vector<int> LoopDepths() const;

 private:
  void FindDominators();

  std::vector<BlockId> order_;
  std::vector<int> rank_;
  std::vector<BlockIds> predecessors_;
  std::vector<BlockId> dominators_;
  // A preorder numbering of the dominator tree.
  std::vector<int> enter_;
  std::vector<int> subtree_size_;
};

// Marks `sources`, and each parameter that jumps may give one of them to.
std::vector<bool> FollowJumps(const Function& function,
                              std::vector<Var> sources);

// Whether the result of the instruction at `index` is returned at once, maybe
// through blocks that only pass it on, or else never comes.
bool IsInTailPosition(const Function& function, const Block& block,
                      size_t index);

bool EndsInSelfTailCall(const Function& function, const Block& block);

}  // namespace dawn
