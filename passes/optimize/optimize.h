// Removes nothing for good: it makes the program faster and keeps what it does.
// A call is dropped or moved only where no program can tell, as even a pure one
// may panic or loop. README.md describes the steps.
#pragma once

#include "ir-schema/core/core.h"
#include "passes/optimize/step_runner.h"

namespace dawn {

struct OptimizeOptions {
  // Inlines only what is no larger than its call, or has one caller.
  bool for_size = false;
  // Inlines only std's functions, and evaluates none.
  bool keeps_calls = false;
  // Gives each line outside std its function, which it keeps when inlined.
  bool traces_calls = false;
  StepControls controls;
};

// Fails only when it is asked to verify its steps, and one of them is wrong.
absl::Status Optimize(CoreModule& program, const OptimizeOptions& options = {});

}  // namespace dawn
