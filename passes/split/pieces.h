// Cuts a long function into several.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// Adds a function for each run of blocks. They share a frame, which is one
// array for each layout, and each gives the place at which to go on. `function`
// becomes a loop that calls them in turn, so the stack does not grow.
void CutIntoPieces(Function& function, CoreModule& program);

}  // namespace dawn
