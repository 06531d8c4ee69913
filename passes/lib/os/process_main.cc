#include "passes/lib/os/process_main.h"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <new>
#include <utility>

#include "passes/lib/os/leftovers.h"

namespace dawn {
namespace {

// Only the pages that are touched cost memory.
constexpr size_t kLargestStack = size_t{1} << 30;
constexpr size_t kSmallestStack = size_t{1} << 22;

const char* tool_name = "dawn";
// Plain data, as a signal handler reads it.
struct {
  char path[480];
  int line = -1;
  int column = 0;
} position;

void WriteError(absl::string_view text) {
  if (write(STDERR_FILENO, text.data(), text.size()) < 0)
    _exit(kExitInternalError);
}

void OnCrash(int number) {
  FailInternally(number == SIGABRT ? "it aborted" : "it crashed");
}

void WatchForCrashes() {
  static char handler_stack[1 << 16];
  stack_t alternate{.ss_sp = handler_stack, .ss_size = sizeof handler_stack};
  sigaltstack(&alternate, nullptr);
  struct sigaction action {};
  action.sa_handler = OnCrash;
  action.sa_flags = SA_ONSTACK;
  for (int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
    sigaction(number, &action, nullptr);
  std::set_new_handler([] { FailInternally("it ran out of memory"); });
  // Past `ulimit -f` a write then fails. Unlike SIG_IGN, no child inherits it.
  std::signal(SIGXFSZ, [](int) {});
  // With this ignored by the parent, no child's exit code could be read.
  std::signal(SIGCHLD, SIG_DFL);
}

}  // namespace

int RunOnLargeStack(const char* tool, const std::function<int()>& body) {
  tool_name = tool;
  struct Job {
    const std::function<int()>& body;
    int status;
  } job{body, kExitInternalError};
  auto run = [](void* argument) -> void* {
    WatchForCrashes();
    WatchForInterruption();
    auto* running = static_cast<Job*>(argument);
    running->status = running->body();
    return nullptr;
  };
  // Leaves the signals to the thread that notes the leftovers.
  Uninterrupted guard;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  for (size_t size = kLargestStack; size >= kSmallestStack; size /= 4) {
    pthread_t thread;
    pthread_attr_setstacksize(&attributes, size);
    if (pthread_create(&thread, &attributes, run, &job) != 0) continue;
    pthread_join(thread, nullptr);
    return job.status;
  }
  FailInternally("it cannot get a stack");
}

void NotePosition(const Location& location) {
  position.path[location.path.copy(position.path, sizeof position.path - 1)] =
      0;
  position.line = location.line;
  position.column = location.column;
}

void FailInternally(absl::string_view what) {
  char place[512] = "";
  if (position.line >= 0)
    std::snprintf(place, sizeof place, " at %s:%d:%d", position.path,
                  position.line, position.column);
  for (absl::string_view part : std::initializer_list<absl::string_view>{
           "internal error in `", tool_name, "`", place, ": ", what, "\n"})
    WriteError(part);
  // A crash while clearing must not start it again.
  static bool is_clearing = false;
  if (!std::exchange(is_clearing, true)) ClearLeftovers();
  _exit(kExitInternalError);
}

}  // namespace dawn
