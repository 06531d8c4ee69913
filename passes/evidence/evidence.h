// Removes handlers, operations and row arguments (spec 6.5). A handler becomes
// a tuple of its arms. A named function gains a handler parameter for each of
// its named effects and a pack for each effect parameter; a function value
// gains one pack. std/internal/core.dawn defines packs.
#pragma once

#include "passes/lib/declarations.h"

namespace dawn {

void PassEvidence(const Declarations& declarations, TypedModule& module);

}  // namespace dawn
