// How a command's result becomes the exit code of its process.
#pragma once

#include "absl/status/statusor.h"

namespace dawn {

// Prints a failure. An internal one gives 70, an unavailable tool 1, and any
// other 2.
int ExitCodeFor(const absl::StatusOr<int>& result);

}  // namespace dawn
