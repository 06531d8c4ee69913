// Reads one entry of a class path.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir-schema/java.h"

namespace dawn {

// `path` is a jar or a folder of class files.
absl::StatusOr<std::vector<JavaClass>> ReadClassPathEntry(
    const std::string& path);

}  // namespace dawn
