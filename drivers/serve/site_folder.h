// Brings a folder up to date with a site, and spares all else that is there.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <variant>

#include "absl/status/status.h"

namespace dawn {

// By each file's name: its content, or the path to copy it from.
using SiteFiles =
    std::map<std::string, std::variant<std::string, std::filesystem::path>>;

// It keeps a list of what it wrote, with hashes, and later replaces or removes
// only the files that still match that list. If another file is in the way, or
// one cannot be copied, it changes nothing.
absl::Status UpdateSiteFolder(const std::filesystem::path& folder,
                              const SiteFiles& files);

}  // namespace dawn
