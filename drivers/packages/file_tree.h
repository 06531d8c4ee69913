// The files of a package's archive, and their `d1:` hash.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "absl/status/statusor.h"

namespace dawn {

// By relative path.
using FileTree = std::map<std::string, std::string>;

inline constexpr size_t kLargestArchive = size_t{256} << 20;

// Reads a zip or a tar.gz, and strips a single top folder. It refuses links,
// paths that leave the archive, and more than 256 MiB or 100,000 entries.
absl::StatusOr<FileTree> Unpack(const std::string& archive);

absl::StatusOr<FileTree> ReadTree(const std::filesystem::path& folder);
absl::Status WriteTree(const FileTree& tree,
                       const std::filesystem::path& folder);

// SHA-256 over each file in order of path, as: path, NUL, size, NUL, content.
std::string HashOf(const FileTree& tree);

}  // namespace dawn
