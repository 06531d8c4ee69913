// Runs a program that `link --kernel` made.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir-schema/core/core.h"

namespace dawn {

// By name. packages/tileir/src/emit.dawn lists them.
using KernelFiles = std::map<std::string, std::string>;

// `arguments` are the program's. With `fuel` it is evaluated as a constant is:
// within limits, and with no io. Fails with the recording's own refusal.
absl::StatusOr<KernelFiles> RecordKernel(
    CoreModule& program, const std::vector<std::string>& arguments,
    std::optional<int64_t> fuel);

}  // namespace dawn
