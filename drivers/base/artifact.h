// The files that an emitter wrote.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/stream/stream.h"

namespace dawn {

// At least one. Fails for a name that leads out of a folder.
absl::StatusOr<std::vector<ArtifactFile>> FilesIn(const Stream& stream);

// One file becomes `output`, and several go in that folder. One that is called
// note.txt is printed instead.
absl::Status WriteArtifact(std::vector<ArtifactFile> files,
                           const std::string& output);

absl::Status WriteInto(const std::vector<ArtifactFile>& files,
                       const std::string& folder);

// Whether the name is a module's, a manifest's or a lock's.
bool IsNamedAsSource(const std::string& path);

// Fails when `output` is already there, and is under any name one of the inputs
// or a source.
absl::Status CheckNotAnInput(const std::string& output,
                             const std::vector<std::string>& inputs);

// Every path that `WriteArtifact` or `WriteInto` may write.
std::vector<std::string> PathsFor(const std::vector<ArtifactFile>& files,
                                  const std::string& output);

}  // namespace dawn
