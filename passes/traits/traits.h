// Removes bounds and calls to trait methods. Adds derived and defaulted
// methods, a function for each impl that builds its dictionary (a tuple of
// lambdas), and a dictionary parameter for each bound.
#pragma once

#include "passes/lib/typed/declarations.h"

namespace dawn {

void PassDictionaries(const Declarations& declarations, TypedModule& module);

}  // namespace dawn
