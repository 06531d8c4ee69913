// What a command takes when it is given no target.
#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace dawn {

// The nearest folder, from the working folder upwards, that has a dawn.toml or
// a module right in its `src`. It is given as a user would name it: `.`, `..`
// and so on. Where there is none, the failure suggests `new`.
absl::StatusOr<std::string> WorkingProject();

}  // namespace dawn
