#include "drivers/repl/lines.h"

#include <editline/readline.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "absl/strings/strip.h"
#include "passes/lib/os/process.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr int kHistorySize = 1000;

volatile sig_atomic_t was_interrupted = 0;

// Empty when there is no home.
std::string HistoryPath() {
  fs::path folder = Environment("XDG_STATE_HOME");
  if (!folder.is_absolute())
    folder = fs::path(Environment("HOME")) / ".local/state";
  if (!folder.is_absolute()) return "";
  std::error_code ignored;
  fs::create_directories(folder / "dawn", ignored);
  return folder / "dawn/history";
}

}  // namespace

LineSource::LineSource() : is_terminal_(isatty(STDIN_FILENO) != 0) {
  if (!is_terminal_) return;
  // Dawn's text is UTF-8, whatever the user's locale is.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  // Ctrl-C then ends a line or an entry, and not the session.
  struct sigaction action = {};
  action.sa_handler = [](int) { was_interrupted = 1; };
  sigaction(SIGINT, &action, nullptr);
  rl_readline_name = "dawn";
  rl_inhibit_completion = 1;
  using_history();
  stifle_history(kHistorySize);
  history_path_ = HistoryPath();
  if (!history_path_.empty()) read_history(history_path_.c_str());
}

LineSource::Ending LineSource::Read(const char* prompt, std::string& line) {
  if (!ahead_) return is_terminal_ ? ReadTyped(prompt, line) : ReadPiped(line);
  line = *std::exchange(ahead_, std::nullopt);
  return Ending::kLine;
}

std::optional<std::string> LineSource::Peek() {
  pollfd input = {STDIN_FILENO, POLLIN, 0};
  bool is_ready =
      !is_terminal_ && (buffer_.find('\n', used_) != std::string::npos ||
                        poll(&input, 1, 0) > 0);
  if (std::string line; !ahead_ && is_ready && ReadPiped(line) == Ending::kLine)
    ahead_ = line;
  return ahead_;
}

LineSource::Ending LineSource::ReadTyped(const char* prompt,
                                         std::string& line) {
  was_interrupted = 0;
  char* typed = readline(prompt);
  if (typed == nullptr)
    return was_interrupted != 0 ? Ending::kInterrupted : Ending::kEnd;
  line = typed;
  std::free(typed);
  if (line.empty()) return Ending::kLine;
  add_history(line.c_str());
  if (!history_path_.empty()) write_history(history_path_.c_str());
  return Ending::kLine;
}

LineSource::Ending LineSource::ReadPiped(std::string& line) {
  size_t end = buffer_.find('\n', used_);
  while (end == std::string::npos) {
    buffer_.erase(0, std::exchange(used_, 0));
    char bytes[1 << 16];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0 && buffer_.empty()) return Ending::kEnd;
    size_t searched = buffer_.size();
    buffer_ += count > 0 ? std::string(bytes, count) : "\n";
    end = buffer_.find('\n', searched);
  }
  absl::string_view text =
      absl::string_view(buffer_).substr(used_, end - used_);
  used_ = end + 1;
  if (std::exchange(is_first_, false))
    absl::ConsumePrefix(&text, "\xef\xbb\xbf");
  line = std::string(absl::StripSuffix(text, "\r"));
  return Ending::kLine;
}

}  // namespace dawn
