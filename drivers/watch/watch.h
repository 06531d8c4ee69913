// `--watch`: runs a command again whenever a file that it reads has changed.
#pragma once

#include <functional>

#include "absl/status/statusor.h"
#include "drivers/watch/survey.h"

namespace dawn {

// Calls `command` in a new process each time, which it may replace with the
// user's program. It gives an exit code. Returns only when it cannot go on.
absl::Status Watch(const Watched& watched,
                   const std::function<absl::StatusOr<int>()>& command);

}  // namespace dawn
