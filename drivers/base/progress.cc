#include "drivers/base/progress.h"

#include <pthread.h>
#include <unistd.h>

#include <chrono>
#include <mutex>
#include <utility>

#include "passes/lib/os/files.h"
#include "passes/lib/os/leftovers.h"
#include "passes/lib/os/process.h"

namespace dawn {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds kPatience(2);
constexpr std::chrono::milliseconds kPause(200);
constexpr char kEraseLine[] = "\r\x1b[K";

Clock::time_point start = Clock::now();
// Each round of `--watch` is a copy of the watcher, and a command of its own.
[[maybe_unused]] const int kRestartsInCopies =
    pthread_atfork(nullptr, nullptr, [] { start = Clock::now(); });
std::mutex screen;
bool is_line_shown = false;

void Show(const std::string& text) {
  if (std::exchange(is_line_shown, !text.empty()) || is_line_shown)
    WriteDescriptor(STDERR_FILENO, kEraseLine + text).IgnoreError();
}

}  // namespace

Progress::Progress(std::function<std::string()> describe) {
  if (isatty(STDERR_FILENO) == 0 || Environment("TERM") == "dumb") return;
  Uninterrupted guard;
  painter_ = std::thread([this, describe = std::move(describe)] {
    std::unique_lock lock(screen);
    while (!ended_.wait_for(lock, kPause, [this] { return is_over_; })) {
      auto elapsed =
          std::chrono::floor<std::chrono::seconds>(Clock::now() - start);
      if (elapsed >= kPatience)
        Show(absl::StrCat("building, ", elapsed.count(), " s: ", describe()));
    }
    Show("");
  });
}

Progress::~Progress() {
  if (!painter_.joinable()) return;
  {
    std::lock_guard lock(screen);
    is_over_ = true;
  }
  ended_.notify_one();
  painter_.join();
}

void Progress::WithoutLine(const std::function<void()>& print) {
  std::lock_guard lock(screen);
  Show("");
  print();
}

}  // namespace dawn
