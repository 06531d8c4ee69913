#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "passes/lib/os/process.h"

namespace dawn {

// Gets a URL's content with `curl`, which knows the user's proxies and
// certificates. On a terminal it shows progress.
absl::StatusOr<std::string> Download(const std::string& url, size_t most_bytes);

// How to run `curl` for this URL, or for one under it. The command lacks only
// `--output FILE`, and prints the status of the last answer, or 000 for a file.
// Other users can read a command line, so the URL goes on stdin, as
// `url = "..."`.
absl::StatusOr<Command> CurlCommandFor(const std::string& url);

// The URL as it is to stand between those quotes.
std::string QuotedForCurl(const std::string& url);

}  // namespace dawn
