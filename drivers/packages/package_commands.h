// The commands about dependencies. Each takes the words after its name, and
// gives the exit code.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"

namespace dawn {

absl::StatusOr<int> RunAdd(std::span<const std::string> words);
absl::StatusOr<int> RunLock(std::span<const std::string> words);
absl::StatusOr<int> RunCache(std::span<const std::string> words);

}  // namespace dawn
