// Where a target's project lies (spec 10.1).
#pragma once

#include <filesystem>
#include <string>

#include "ir-schema/status.h"

namespace dawn {

// The paths are relative to the working directory if the target was.
struct Project {
  static absl::StatusOr<Project> Find(const std::string& target);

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

}  // namespace dawn
