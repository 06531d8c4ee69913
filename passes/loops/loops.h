// Removes self tail calls, which spec 12.4 guarantees to take no stack. Adds a
// block at the top of the function for them to jump to.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

void LoopSelfTailCalls(CoreModule& program);

}  // namespace dawn
