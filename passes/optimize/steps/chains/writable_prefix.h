// Code that lets a loop store its results over the scalars that it reads.
#pragma once

#include "passes/lib/core/core_builder.h"

namespace dawn {

// Gives an unshared array of the first `length` elements: the same one if that
// is all of it and it is unshared, and otherwise a copy. Copying scalars is
// cheap, and leaves one loop with no branch.
Var WritablePrefix(CoreBuilder& build, Var array, Var length, Layout element);

}  // namespace dawn
