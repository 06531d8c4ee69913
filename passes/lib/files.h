// Whole-file reads and writes.
#pragma once

#include <string>

#include "ir-schema/status.h"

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

}  // namespace dawn
