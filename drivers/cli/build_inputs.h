// Keeps a build from writing over anything that it reads.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drivers/plan/compilation.h"

namespace dawn {

// Fails when one of the outputs is, under any name, a module, manifest, stub,
// header, jar, class or tool of the build that `line` asks for.
absl::Status CheckSparesInputs(const std::vector<std::string>& outputs,
                               const CommandLine& line,
                               const Compilation& compilation,
                               const BuildOptions& options);

}  // namespace dawn
