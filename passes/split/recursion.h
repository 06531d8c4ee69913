// Keeps a deep recursion from being interpreted on its way back.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// Moves the branches that follow a recursive call to a function of their own.
//
// On the way down, HotSpot compiles the function with a trap for each branch
// that has not run yet. On the way back every frame would fall into that trap,
// at microseconds each. A call that has not run yet is compiled as a call.
void CutAfterRecursion(Function& function, CoreModule& program);

}  // namespace dawn
