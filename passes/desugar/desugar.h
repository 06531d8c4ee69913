// Removes operators, `while`, `for`, `?`, `assert`, interpolation, list
// literals, record updates, and named and default arguments. Adds calls to std,
// primitives, labels and temporaries, and the wrappers of conversions.h.
#pragma once

#include "passes/lib/typed/declarations.h"

namespace dawn {

void Desugar(const Declarations& declarations, TypedModule& module);

}  // namespace dawn
