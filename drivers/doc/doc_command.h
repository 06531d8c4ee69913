#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"

namespace dawn {

// `doc`, given the words after it. Gives the exit code.
absl::StatusOr<int> RunDoc(std::span<const std::string> words);

}  // namespace dawn
