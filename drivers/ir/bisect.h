#pragma once

#include "passes/lib/base/command_line.h"

namespace dawn {

// Verifies and runs the program after each pass. Exits 1 when it blames one.
absl::StatusOr<int> Bisect(const CommandLine& line);

}  // namespace dawn
