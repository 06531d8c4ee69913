// `build --site`: writes an application as a folder to publish.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "drivers/targets/options.h"

namespace dawn {

// `options` are those of a reactor with no output. Gives the exit code.
absl::StatusOr<int> BuildAppSite(const std::string& operand,
                                 const BuildOptions& options,
                                 const std::string& folder);

}  // namespace dawn
