#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"

namespace dawn {

// `dawn-ir`, given the words after it. Gives the exit code.
absl::StatusOr<int> RunIrCommand(std::span<const std::string> words);

}  // namespace dawn
