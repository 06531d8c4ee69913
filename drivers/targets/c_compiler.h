// Turns emitted C into an executable, with the user's C compiler.
#pragma once

#include <vector>

#include "drivers/plan/backend.h"

namespace dawn {

// Compiles the units in parallel, and takes from the cache what it can. Gives
// the executable, open for reading.
absl::StatusOr<Descriptor> CompileExecutable(
    const std::vector<ArtifactFile>& units, const BuildOptions& options);

// Whether an emitter's files are all C, with plain names, or its prototypes.
bool AreCUnits(const std::vector<ArtifactFile>& files);

// Adds the commands that give the same executable, from the emitter's stream.
absl::Status AddCompilingTo(Script& script, const std::string& stream,
                            const BuildOptions& options);

}  // namespace dawn
