// Removes handlers, operations and row arguments (spec 6.5). A handler becomes
// a tuple of its arms. A named function gains a handler parameter for each of
// its named effects and a pack for each effect parameter; a function value
// gains one pack. std/internal/core.dawn defines packs.
//
// A variable that is alone in each row is simply the pack that comes with it.
// One that shares a row is named afresh by each call. Its lambdas keep the
// name, and what it stood for, and so find its handlers wherever they are
// called. `desugar` has wrapped the function values that would not.
#pragma once

#include "passes/lib/typed/declarations.h"

namespace dawn {

void PassEvidence(const Declarations& declarations, TypedModule& module);

}  // namespace dawn
