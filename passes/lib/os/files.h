// Whole-file reads and writes.
#pragma once

#include <filesystem>
#include <string>

#include "ir-schema/base/status.h"

namespace dawn {

absl::StatusOr<std::string> ReadFile(const std::string& path);
// Reads until the end of input.
absl::StatusOr<std::string> ReadDescriptor(int descriptor);
absl::Status WriteDescriptor(int descriptor, absl::string_view content);
// Replaces `path` in one step, so a failure leaves what was there, and keeps
// its mode unless it is to be executable. A device or a pipe is written to
// instead.
absl::Status WriteFile(const std::string& path, absl::string_view content,
                       bool executable = false);

// A temporary folder, removed with all that it holds when this is destroyed.
class ScratchFolder {
 public:
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  absl::Status Make();
  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace dawn
