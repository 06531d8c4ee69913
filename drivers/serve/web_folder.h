// The files of a site that are the user's own, and the page for one that has
// none.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "passes/load/project.h"

namespace dawn {

inline constexpr char kIndexFile[] = "index.html";

struct WebFolder {
  static std::filesystem::path PathIn(const Project& project);
  // A missing folder is an empty one. It fails for a name that the build needs.
  static absl::StatusOr<WebFolder> Of(const Project& project);

  // The path of each, by its name in the site.
  std::map<std::string, std::filesystem::path> files;
  // Where the `<base>` of its index says that the site is, as a URL has it. It
  // starts and ends with `/`.
  std::string base = "/";
  // For the links that it left out.
  std::vector<std::string> warnings;
};

// Whether the name is hidden, or an editor's backup.
bool IsLitter(const std::string& name);

// It mounts the reactor on `#app`, and all its URLs are relative.
std::string DefaultIndex(const Project& project, const WebFolder& web);

}  // namespace dawn
