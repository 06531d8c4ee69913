// Removes type parameters and CODE. Adds a clone for each list of layouts that
// a function is used at. Layouts are few, so polymorphic recursion ends.
// Clones that tail-call each other in a cycle share one function.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

void CloneByLayout(CoreModule& program);

}  // namespace dawn
