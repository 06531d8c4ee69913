// `new`: writes a project that runs and has a test.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"

namespace dawn {

absl::StatusOr<int> RunNew(std::span<const std::string> words);

}  // namespace dawn
