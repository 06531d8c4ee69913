// Removes type parameters and CODE. Adds a clone for each list of layouts that
// a function is used at. Layouts are limited, so polymorphic recursion ends.
// Clones that tail-call each other in a cycle share one function.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// Without `keeps_values`, every value becomes an object first.
void CloneByLayout(CoreModule& program, bool keeps_values = false);

}  // namespace dawn
