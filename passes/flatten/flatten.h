// Removes value layouts. Adds a variable, a parameter or a field for each part
// of a value, and rows: several results, and arrays that hold values inline.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

void Flatten(CoreModule& program);

}  // namespace dawn
