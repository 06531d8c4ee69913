// Narrows a fault of `optimize` down to one run of one of its steps.
#pragma once

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"

namespace dawn {

// `is_right` runs the pass with more flags, and judges its output. `log_path`
// is a file to spare. Gives a line that names the step and the function, or
// nothing when the fault is in no step.
std::string FindWrongStep(
    absl::FunctionRef<bool(const std::vector<std::string>&)> is_right,
    const std::string& log_path);

}  // namespace dawn
