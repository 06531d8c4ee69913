#include "drivers/download.h"

#include <unistd.h>

#include <cerrno>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "drivers/console.h"
#include "ir-schema/status.h"
#include "passes/lib/process.h"

namespace dawn {
namespace {

constexpr size_t kMegabyte = 1 << 20;

// Stops once there is more than `most_bytes`.
std::string ReadWithProgress(const Descriptor& source, const std::string& url,
                             size_t most_bytes) {
  bool is_watched = isatty(STDERR_FILENO) != 0;
  std::string name = url.substr(url.rfind('/') + 1);
  std::string content;
  std::string shown;
  char piece[1 << 16];
  while (content.size() <= most_bytes) {
    std::string progress =
        absl::StrFormat("\rdownloading %.50s: %.1f MiB", name,
                        static_cast<double>(content.size()) / kMegabyte);
    if (is_watched && progress != shown) PrintError(shown = progress);
    ssize_t size = read(source.number(), piece, sizeof piece);
    if (size == 0 || (size < 0 && errno != EINTR)) break;
    if (size > 0) content.append(piece, size);
  }
  if (is_watched) PrintError("\n");
  return content;
}

}  // namespace

absl::StatusOr<std::string> FindCurl() {
  std::string path = FindProgram("curl");
  if (!path.empty()) return path;
  return absl::UnavailableError(
      "downloading a dependency needs `curl` on PATH");
}

absl::StatusOr<std::string> Download(const std::string& url,
                                     size_t most_bytes) {
  ASSIGN_OR_RETURN(std::string curl, FindCurl());
  ASSIGN_OR_RETURN(Descriptor no_input, Descriptor::InMemory());
  ASSIGN_OR_RETURN(auto pipe, Descriptor::Pipe());
  ASSIGN_OR_RETURN(
      Process process,
      Process::Start({curl, "--silent", "--show-error", "--fail", "--location",
                      "--globoff", "--proto", "=http,https,file",
                      "--proto-redir", "=http,https", "--connect-timeout", "30",
                      "--speed-time", "60", "--url", url},
                     no_input, &pipe.second));
  pipe.second = Descriptor();
  std::string content = ReadWithProgress(pipe.first, url, most_bytes);
  pipe.first = Descriptor();
  Outcome outcome = process.Wait();
  if (content.size() > most_bytes)
    return absl::UnavailableError(
        absl::StrCat(url, " is larger than ", most_bytes / kMegabyte, " MiB"));
  if (outcome.succeeded()) return content;
  absl::string_view reason = absl::StripAsciiWhitespace(outcome.messages);
  return absl::UnavailableError(
      absl::StrCat("cannot download ", url, ": ",
                   reason.substr(reason.find(") ") == absl::string_view::npos
                                     ? 0
                                     : reason.find(") ") + 2)));
}

}  // namespace dawn
