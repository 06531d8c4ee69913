// `check`, `run`, `build`, `emitc` and `test`.
#pragma once

#include "absl/status/statusor.h"
#include "drivers/cli/request.h"

namespace dawn {

// Gives the exit code.
absl::StatusOr<int> Serve(const Request& request);

}  // namespace dawn
