// Removes LAMBDA and APPLY. Adds, for each function used as a value, an entry
// that takes the closure first and reads the captures from it.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

void ConvertClosures(CoreModule& program);

}  // namespace dawn
