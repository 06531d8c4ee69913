// Puts a loop in closed form, so that it can be copied.
#pragma once

#include <vector>

#include "passes/optimize/steps/loops/loop.h"

namespace dawn {

// Gives each edge out of the loop a block that does nothing but jump, and
// returns those. Only these jumps then take the loop's variables outside. The
// loop must have no TRY. `flow` and `loop` are stale afterwards.
std::vector<BlockId> CloseLoop(Function& function, const ControlFlow& flow,
                               const Loop& loop);

}  // namespace dawn
