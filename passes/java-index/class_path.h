// Reads one entry of a class path.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir-schema/java/java.h"

namespace dawn {

// `path` is a jar or a folder of class files. A jar brings the classes of what
// its manifest lists.
absl::StatusOr<std::vector<JavaClass>> ReadClassPathEntry(
    const std::string& path);

}  // namespace dawn
