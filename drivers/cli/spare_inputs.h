// Keeps a build from writing over anything that it reads.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "drivers/plan/plan.h"
#include "drivers/targets/inputs.h"

namespace dawn {

// Whether the file starts as an executable, a wasm module or a jar does.
bool IsProgram(const std::string& path);

// Fails when one of the outputs is, under any name, a module, manifest, stub,
// header, jar, class or tool of the build.
absl::Status CheckSparesInputs(const std::vector<std::string>& outputs,
                               const Plan& plan, const BuildOptions& options,
                               const Inputs& inputs);

}  // namespace dawn
