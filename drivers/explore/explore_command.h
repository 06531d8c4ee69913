// `dawnc explore`: a page on loopback that shows a program after each pass.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"

namespace dawn {

// Takes the words after the command's name, and serves until it is interrupted.
absl::StatusOr<int> RunExplore(std::span<const std::string> words);

}  // namespace dawn
