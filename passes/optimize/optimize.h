// Removes nothing for good: it makes the program faster and keeps what it does.
// No call is dropped or moved, as even a pure one may panic or loop.
#pragma once

#include "ir-schema/core.h"

namespace dawn {

void Optimize(CoreModule& program);

}  // namespace dawn
