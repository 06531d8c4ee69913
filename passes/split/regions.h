// Gives parts of a large function that have one way in methods of their own.
// They take what they read as parameters, and give what they computed as a row.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// When a loop gets hot, HotSpot compiles all that can be reached from it, and
// does so again for the next loop. Apart, each is compiled once. A function
// that is too long for a method may then also need no frame.
void MoveLoopsOut(Function& function, CoreModule& program);

// HotSpot enters a running nest at its innermost loop, and then takes the loops
// around that for part of it, which hides the arrays that do not change there.
// So the innermost loops that count through an array move.
void MoveInnerLoopsOut(Function& function, CoreModule& program);

// For a function that is somewhat too long for a method: moves out its largest
// branches, each with all that only it leads to. It may still be too long.
void MoveBranchesOut(Function& function, CoreModule& program);

}  // namespace dawn
