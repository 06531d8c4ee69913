// Removes nothing for good: it makes the program faster and keeps what it does.
// No call is dropped or moved, as even a pure one may panic or loop.
#pragma once

#include "ir-schema/core.h"

namespace dawn {

// For size, it inlines only what is no larger than its call, or has one caller.
void Optimize(CoreModule& program, bool for_size = false);

}  // namespace dawn
