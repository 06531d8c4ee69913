// Puts a function's instructions on one line, and finds the stretches of it
// over which each variable must be kept.
#pragma once

#include <vector>

#include "passes/emit-x64/block_layout.h"

namespace dawn {

// An instruction reads at its position, which is even, and writes at the next.
// A block's parameters are written two before its first instruction.
struct Range {
  int begin;
  int end;
};
// In order, and apart.
using Ranges = absl::InlinedVector<Range, 2>;

struct LiveRanges {
  // Variables that `is_held` denies get no range, nor do unused ones.
  LiveRanges(const Function& function, const ControlFlow& flow,
             const BlockLayout& layout, const std::vector<bool>& is_held);

  int PositionOf(BlockId block, size_t index) const {
    return block_starts[block] + 2 * static_cast<int>(index + 1);
  }

  std::vector<int> block_starts;
  int end = 0;
  // For each variable: where it lives, and how often it is read and written.
  std::vector<Ranges> ranges;
  std::vector<float> weights;
};

}  // namespace dawn
