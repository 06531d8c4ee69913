// Where a program looks at the depth of its stack: see runtime-jvm's `Depth`.
#pragma once

#include <vector>

#include "ir-schema/core/core.h"

namespace dawn {

// By their index: some functions, of which every cycle of calls has one.
std::vector<bool> FindProbed(const CoreModule& program);

}  // namespace dawn
