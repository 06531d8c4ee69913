// Turns emitted C into an executable, with the user's C compiler.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "drivers/plan/c_build.h"

namespace dawn {

// Compiles the units in parallel, and takes from the cache what it can. Gives
// the executable, open for reading.
absl::StatusOr<Descriptor> CompileExecutable(
    const std::vector<ArtifactFile>& units, const CBuild& build,
    bool time_passes);

}  // namespace dawn
