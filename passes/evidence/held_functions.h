// Which cells can be part of a cycle of references.
#pragma once

#include "passes/lib/typed/declarations.h"

namespace dawn {

// Whether a value of the type may have a function value in it, at any depth. A
// closure that keeps its handler reaches that handler's cells.
bool MayHoldFunction(const Declarations& declarations, Type type);

}  // namespace dawn
