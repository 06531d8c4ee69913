// Removes what is too large for a JVM method: long lists of values, switches
// with many cases, and long functions. Adds tuples that hold such lists, and a
// function for each piece of a long one.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

void Split(CoreModule& program);

}  // namespace dawn
