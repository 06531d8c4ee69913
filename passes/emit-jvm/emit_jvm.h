// Core to JVM class files. It only prints: every decision about meaning is
// already made.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir-schema/core/core.h"
#include "ir-schema/stream/stream.h"

namespace dawn {

// They need runtime-jvm on the class path. The main class is dawn.Main.
std::vector<ArtifactFile> EmitClasses(const CoreModule& program);

// A jar that `java -jar` runs. `class_path` names other jars or folders,
// relative to the jar's own folder.
absl::StatusOr<ArtifactFile> EmitJar(
    const CoreModule& program, const std::string& runtime_jar,
    const std::vector<std::string>& class_path);

}  // namespace dawn
