// Removes nothing for good: it makes the program faster and keeps what it does.
// No call is dropped or moved, as even a pure one may panic or loop.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// For size, it inlines only what is no larger than its call, or has one caller.
struct OptimizeOptions {
  bool for_size = false;
  // Inlines only std's functions.
  bool keeps_calls = false;
};

void Optimize(CoreModule& program, OptimizeOptions options = {});

}  // namespace dawn
