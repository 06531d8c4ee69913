// dawn.toml (spec 10.1).
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "ir-schema/syntax/syntax.h"

namespace dawn {

using Version = std::array<int, 3>;
// Exactly `x.y.z`.
std::optional<Version> ParseVersion(const std::string& text);
std::string Print(const Version& version);

// A folder, an archive, or a package that ships with the toolchain.
struct Dependency {
  bool is_archive() const { return !url.empty(); }

  // How this package's sources spell it.
  std::string alias;
  Location location;
  // Absolute, or relative to the manifest's folder.
  std::string path;
  std::string shipped;
  std::string url;
  // "d1:" and 64 hex digits.
  std::string hash;
  std::optional<Version> version;
  std::string subdir;
};

// A Maven coordinate, or a path or a name under `[native]`.
struct Listed {
  std::string text;
  Location location;
};

struct Manifest {
  std::string name;
  std::optional<Version> version;
  std::optional<Edition> edition;
  // In order of alias.
  std::vector<Dependency> dependencies;
  std::vector<Listed> java_dependencies;
  std::vector<Listed> native_sources;
  // Absolute, or relative to the manifest's folder.
  std::vector<Listed> include_folders;
  // As for the linker's `-l`, and for pkg-config. None can pass for a flag.
  std::vector<Listed> libraries;
  std::vector<Listed> pkg_config_names;
};

// Appends what is wrong to `diagnostics`, and gives the rest.
Manifest ParseManifest(const std::string& path, const std::string& text,
                       std::vector<Diagnostic>& diagnostics);

// Whether `name` can name a package, or be a segment of a module's path.
bool IsPathSegment(absl::string_view name);
// Whether it is `group:artifact:version`, with one exact, released version.
bool IsCoordinate(const std::string& text);
// Whether a relative path stays under the folder that it starts in.
bool StaysInside(const std::string& path);

}  // namespace dawn
