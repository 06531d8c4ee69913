// Finds the loop counters that fit a JVM `int`.
//
// HotSpot lifts range checks out of a loop, and vectorises it, only if its
// counter is one.
#pragma once

#include <vector>

#include "ir-schema/core/control_flow.h"

namespace dawn {

class Counters {
 public:
  Counters(const Function& function, const ControlFlow& flow);

  // A counter, or one that is a step further. It is held in an `int`.
  bool IsNarrow(Var var) const { return is_narrow_[var]; }
  // Whether it is known to lie from 0 to the largest `int`.
  bool IsSmall(Var var) const;
  // Whether it is a counter that never reaches the largest `int`.
  bool IsIndex(Var var) const { return is_index_[var]; }

  // For each variable, the layout of the local that it needs.
  std::vector<Layout> HeldLayouts() const;

 private:
  void Examine(BlockId header);
  bool IsSmallAt(Var var, BlockId block) const;
  bool IsStep(Var var, Var counter, BlockId body) const;

  const Function& function_;
  const ControlFlow& flow_;
  std::vector<const Instruction*> definitions_;
  std::vector<BlockId> defined_in_;
  // For each variable, the blocks that use it as an index.
  std::vector<BlockIds> indexes_in_;
  std::vector<bool> is_narrow_;
  std::vector<bool> is_index_;
};

}  // namespace dawn
