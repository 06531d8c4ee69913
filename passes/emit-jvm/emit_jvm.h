// Core to JVM class files. It only prints: every decision about meaning is
// already made.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir-schema/core/core.h"
#include "ir-schema/stream/stream.h"

namespace dawn {

// They need runtime-jvm on the class path. The main class is dawn.Main. A part
// of a program has a number, as in ir-schema/parts.proto.
std::vector<ArtifactFile> EmitClasses(const CoreModule& program, int part = 0);

// A jar that `java -jar` runs. `class_path` names other jars or folders,
// relative to the jar's own folder. A part that only exports has no runtime.
absl::StatusOr<ArtifactFile> EmitJar(const CoreModule& program,
                                     const std::string& runtime_jar,
                                     const std::vector<std::string>& class_path,
                                     int part = 0);

}  // namespace dawn
