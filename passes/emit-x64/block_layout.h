// Guesses how often each block runs, and orders the blocks by that.
#pragma once

#include <vector>

#include "ir-schema/core/control_flow.h"

namespace dawn {

struct BlockLayout {
  BlockLayout(const Function& function, const ControlFlow& flow);

  // The reachable blocks. A likely one follows its branch, and rare ones are
  // last.
  std::vector<BlockId> order;
  // For each block: its runs for one call of the function.
  std::vector<float> frequencies;
};

}  // namespace dawn
