// What several steps need to know of a function.
#pragma once

#include <vector>

#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/definitions.h"

namespace dawn {

// The blocks that only fail, or that only std's slow paths reach.
std::vector<bool> FindColdBlocks(const Function& function,
                                 const ControlFlow& flow);

// The variables that can be read only where the program reads them, even as a
// record: those that may be UNDEFINED, and all of a merged function's.
std::vector<bool> FindUnsafeToRead(const Function& function);

}  // namespace dawn
