// Removes the convenient forms, which forms.h lists. Adds calls to std,
// primitives, labels, temporaries, steps into Java and C, a function for each
// literal that is a constant, and the wrappers of conversions.h.
#pragma once

#include "passes/lib/typed/declarations.h"

namespace dawn {

void Desugar(const Declarations& declarations, TypedModule& module);

}  // namespace dawn
