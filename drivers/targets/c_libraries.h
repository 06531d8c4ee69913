// From the names of C libraries to the compiler's flags.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "drivers/plan/c_build.h"

namespace dawn {

// Each fails for a name that pkg-config does not know.
absl::StatusOr<Command> FlagsToCompileWith(
    const std::vector<CLibrary>& libraries);
absl::StatusOr<Command> FlagsToLink(const std::vector<CLibrary>& libraries);

}  // namespace dawn
