// `dawnc repl`.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"

namespace dawn {

absl::StatusOr<int> RunRepl(std::span<const std::string> words);

}  // namespace dawn
