// dawn.toml (spec 10.1).
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir-schema/syntax.h"

namespace dawn {

struct Dependency {
  // How this package's sources spell it.
  std::string alias;
  // Absolute, or relative to the manifest's folder.
  std::string path;
  Location location;
};

struct Manifest {
  std::string name;
  std::optional<Edition> edition;
  // In order of alias.
  std::vector<Dependency> dependencies;
};

// Appends what is wrong to `diagnostics`, and gives the rest.
Manifest ParseManifest(const std::string& path, const std::string& text,
                       std::vector<Diagnostic>& diagnostics);

// Whether `name` can name a package, or be a segment of a module's path.
bool IsPathSegment(absl::string_view name);

}  // namespace dawn
