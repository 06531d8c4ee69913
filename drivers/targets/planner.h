// The one place that decides which passes a build runs, and with what flags.
// The drivers' commands, `bisect` and the Bazel rules all come through it.
#pragma once

#include "absl/status/statusor.h"
#include "drivers/plan/plan.h"
#include "drivers/targets/inputs.h"
#include "drivers/targets/options.h"

namespace dawn {

absl::StatusOr<Plan> MakePlan(const BuildOptions& options,
                              const Inputs& inputs);

}  // namespace dawn
