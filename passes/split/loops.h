// Gives the loops of a large function methods of their own.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// When a loop gets hot, HotSpot compiles all that can be reached from it, and
// does so again for the next loop. Apart, each is compiled once. A function
// that is too long for a method may then also need no frame.
void MoveLoopsOut(Function& function, CoreModule& program);

}  // namespace dawn
