// Hands objects from `emit-x64` to runtime-c/quick/host.c, which runs them.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/stream/stream.h"
#include "passes/lib/os/process.h"

namespace dawn {

// As the host reads it.
std::string FrameObject(const std::string& object);

// Replaces this process. The command starts with the program's name.
absl::Status ExecuteInHost(const std::vector<ArtifactFile>& objects,
                           const Command& command);

}  // namespace dawn
