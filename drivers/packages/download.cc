#include "drivers/packages/download.h"

#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "drivers/base/console.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"
#include "passes/load/url.h"
#include "re2/re2.h"

namespace dawn {
namespace {

constexpr size_t kMegabyte = 1 << 20;

// Waits for `curl` to end. False once its file has more than `most_bytes`.
bool Watch(const Process& curl, const std::string& file,
           const std::string& name, size_t most_bytes) {
  bool is_watched = isatty(STDERR_FILENO) != 0;
  std::string shown;
  size_t size = 0;
  for (bool has_ended = false; !has_ended && size <= most_bytes;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    has_ended = curl.HasEnded();
    std::error_code error;
    size = std::filesystem::file_size(file, error);
    if (error) size = 0;
    std::string progress =
        absl::StrFormat("\rdownloading %.50s: %.1f MiB", name,
                        static_cast<double>(size) / kMegabyte);
    if (is_watched && progress != shown) PrintError(shown = progress);
  }
  if (is_watched) PrintError("\n");
  return size <= most_bytes;
}

// Each attempt has its complaint, and the last is the one that counts.
std::string LastComplaint(std::string messages) {
  RE2::Replace(&messages, R"((?s).*curl: \(\d+\) )", "");
  return WithoutSecrets(std::string(absl::StripAsciiWhitespace(messages)));
}

}  // namespace

absl::StatusOr<Command> CurlCommandFor(const std::string& url) {
  std::string curl = FindProgram("curl");
  if (curl.empty())
    return absl::UnavailableError(
        "downloading a dependency needs `curl` on PATH");
  Command command = {curl};
  for (const Command& option : std::initializer_list<Command>{
           // It leaves ~/.curlrc unread only if this comes first.
           {"--disable"},
           {"--silent", "--show-error", "--fail", "--globoff", "--location"},
           {"--proto", "=http,https,file"},
           {"--proto-redir", absl::StartsWithIgnoreCase(url, "http:")
                                 ? "=http,https"
                                 : "=https"},
           {"--connect-timeout", "30", "--speed-time", "60"},
           // After a timeout, 408, 429, 500, 502, 503 or 504. Only a file can
           // be emptied of an attempt's bytes, so the output is never a pipe.
           {"--retry", "3", "--retry-max-time", "180"},
           {"--write-out", "%{http_code}", "--config", "-"}})
    command.insert(command.end(), option.begin(), option.end());
  return command;
}

std::string QuotedForCurl(const std::string& url) {
  return absl::StrReplaceAll(
      WithSecretsEscaped(url),
      {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}, {"\r", "\\r"}});
}

absl::StatusOr<std::string> Download(const std::string& url,
                                     size_t most_bytes) {
  ASSIGN_OR_RETURN(Command command, CurlCommandFor(url));
  ScratchFolder scratch;
  RETURN_IF_ERROR(scratch.Make());
  std::string file = scratch.path() / "download";
  RETURN_IF_ERROR(WriteFile(file, ""));
  command.insert(command.end(), {"--output", file});
  ASSIGN_OR_RETURN(
      Descriptor input,
      Descriptor::InMemory("url = \"" + QuotedForCurl(url) + "\"\n"));
  ASSIGN_OR_RETURN(auto pipe, Descriptor::Pipe());
  ASSIGN_OR_RETURN(Process curl, Process::Start(command, input, &pipe.second));
  pipe.second = Descriptor();

  std::string shown = WithoutSecrets(url);
  if (!Watch(curl, file, shown.substr(shown.rfind('/') + 1), most_bytes))
    return absl::UnavailableError(absl::StrCat(shown, " is larger than ",
                                               most_bytes / kMegabyte, " MiB"));
  ASSIGN_OR_RETURN(std::string answer, ReadDescriptor(pipe.first.number()));
  Outcome outcome = curl.Wait();
  if (outcome.succeeded() && (answer == "200" || answer == "000"))
    return ReadFile(file);
  std::string reason = LastComplaint(outcome.messages);
  if (outcome.succeeded()) reason = "the server answered " + answer;
  constexpr int kRefusedProtocol = 1;
  if (outcome.exit_code == kRefusedProtocol && absl::StartsWith(answer, "3"))
    reason = "it is redirected to a URL that is not https";
  return absl::UnavailableError(
      absl::StrCat("cannot download ", shown, ": ", reason));
}

}  // namespace dawn
