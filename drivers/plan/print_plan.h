// `--print-pipeline`.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "drivers/plan/plan.h"

namespace dawn {

// A POSIX shell script that writes the bytes that running the plan would. The
// plan starts with `load`.
absl::StatusOr<std::string> ScriptFor(const Plan& plan);

}  // namespace dawn
