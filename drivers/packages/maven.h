// `[java-deps]`: Maven's own resolver finds the jars, and dawn.lock pins them.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "passes/load/packages.h"

namespace dawn {

// A jar that `[java-deps]` brings.
struct JavaLibrary {
  // Its file name in `lib/`.
  std::string name;
  std::string path;
};

// The coordinates of all the packages, sorted.
std::vector<std::string> CoordinatesOf(const PackageGraph& graph);

// With what they depend on in turn. Of two versions of an artifact, the higher
// in Maven's order wins. Once they are in the cache, it starts no JVM.
absl::StatusOr<std::vector<JavaLibrary>> ResolveJars(
    const std::vector<std::string>& coordinates);

// The same, but it downloads nothing, and gives none unless all are in the
// cache.
std::vector<JavaLibrary> KeptJars(const std::vector<std::string>& coordinates);

// The text of dawn.lock.
absl::StatusOr<std::string> LockFor(
    const std::vector<std::string>& coordinates);
// Fails, with the first difference, unless the file at `path` says the same.
absl::Status CheckLock(const std::string& path, const std::string& lock);

}  // namespace dawn
