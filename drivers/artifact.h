// The files that an emitter wrote.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/stream.h"

namespace dawn {

// At least one. Fails for a name that leads out of a folder.
absl::StatusOr<std::vector<ArtifactFile>> FilesIn(const Stream& stream);

// One file becomes `output`, and several go in that folder. One that is called
// note.txt is printed instead.
absl::Status WriteArtifact(std::vector<ArtifactFile> files,
                           const std::string& output);

absl::Status WriteInto(const std::vector<ArtifactFile>& files,
                       const std::string& folder);

}  // namespace dawn
