// Runs a program that `link --kernel` made.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir-schema/core/core.h"

namespace dawn {

// By name. packages/tileir/src/emit.dawn lists them.
using KernelFiles = std::map<std::string, std::string>;

// `arguments` are the program's. Fails with the recording's own refusal.
absl::StatusOr<KernelFiles> RecordKernel(const CoreModule& program,
                                         std::vector<std::string> arguments);

}  // namespace dawn
