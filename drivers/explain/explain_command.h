// `explain`: prints the manual's page for an error code.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"

namespace dawn {

absl::StatusOr<int> RunExplain(std::span<const std::string> words);

}  // namespace dawn
