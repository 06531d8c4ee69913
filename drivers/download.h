#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace dawn {

// Gets a URL's content with `curl`, which knows the user's proxies and
// certificates. On a terminal it shows progress.
absl::StatusOr<std::string> Download(const std::string& url, size_t most_bytes);

// The path of `curl`.
absl::StatusOr<std::string> FindCurl();

}  // namespace dawn
