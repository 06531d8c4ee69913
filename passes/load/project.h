// Where a target's project lies (spec 10.1).
#pragma once

#include <filesystem>
#include <string>

#include "ir-schema/base/status.h"
#include "ir-schema/syntax/syntax.h"

namespace dawn {

// The paths are relative to the working directory if the target was.
struct Project {
  static absl::StatusOr<Project> Find(const std::string& target);

  // The project of a file, which need not exist.
  static Project Around(const std::filesystem::path& path);

  // From its manifest, if that can be read.
  std::optional<Edition> StatedEdition() const;
  // A lone file has no src folder above it, and no manifest.
  bool has_src() const { return folder != module_root; }

  // Holds dawn.toml. The paths in diagnostics are relative to it.
  std::filesystem::path folder;
  // Module paths are relative to it.
  std::filesystem::path module_root;
  // May not exist when the target is a folder.
  std::filesystem::path entry;
  bool target_is_folder = false;
};

// The module paths under `root`, sorted. Hidden files are editors' litter.
std::vector<std::string> ListModules(const std::filesystem::path& root);

}  // namespace dawn
