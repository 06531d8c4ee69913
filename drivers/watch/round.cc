#include "drivers/watch/round.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "drivers/base/exit_code.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/leftovers.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

using Clock = std::chrono::steady_clock;

// Less than the keeper itself is given, when the watcher is interrupted.
constexpr std::chrono::seconds kGrace(1);
constexpr useconds_t kPollMicroseconds = 2000;

// Each comes before its children, so that none hears of a child's end first.
std::vector<pid_t> Descendants() {
  std::multimap<pid_t, pid_t> children;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end;
       entry != end; entry.increment(error)) {
    pid_t process = 0;
    pid_t parent = 0;
    if (!absl::SimpleAtoi(entry->path().filename().string(), &process))
      continue;
    // It reads "PID (NAME) STATE PARENT ...", and a name may hold anything.
    std::string stat = ReadFile(entry->path() / "stat").value_or("");
    std::vector<std::string> fields = absl::StrSplit(
        stat.substr(stat.rfind(')') + 1), absl::MaxSplits(' ', 3));
    if (fields.size() > 2 && absl::SimpleAtoi(fields[2], &parent))
      children.emplace(parent, process);
  }
  std::vector<pid_t> found = {getpid()};
  for (size_t i = 0; i < found.size(); ++i) {
    while (auto child = children.extract(found[i]))
      found.push_back(child.mapped());
  }
  found.erase(found.begin());
  return found;
}

// Reaps those that have ended.
bool HasChildren() {
  pid_t ended = 0;
  while ((ended = waitpid(-1, nullptr, WNOHANG)) > 0) continue;
  return ended == 0;
}

void StopDescendants() {
  if (!HasChildren()) return;
  for (pid_t process : Descendants()) {
    kill(process, SIGTERM);
    kill(process, SIGCONT);
  }
  Clock::time_point end = Clock::now() + kGrace;
  while (HasChildren() && Clock::now() < end) usleep(kPollMicroseconds);
  // One that runs as another user is past reach, and must not hold up the rest.
  for (bool has_killed = true; has_killed && HasChildren();
       usleep(kPollMicroseconds)) {
    has_killed = false;
    for (pid_t process : Descendants())
      has_killed |= kill(process, SIGKILL) == 0;
  }
}

// Sends the command's wait status down the line. The line's end, or SIGTERM,
// tells it to stop.
[[noreturn]] void Keep(const Descriptor& line, const Round::Body& command) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  sigset_t heard;
  sigemptyset(&heard);
  sigaddset(&heard, SIGCHLD);
  sigaddset(&heard, SIGTERM);
  sigset_t mask_before;
  sigprocmask(SIG_BLOCK, &heard, &mask_before);
  pid_t child = fork();
  if (child == 0) {
    close(line.number());
    sigprocmask(SIG_SETMASK, &mask_before, nullptr);
    // It stays on this thread. After a fork, a new one could be given the stack
    // of a thread that is gone, with what `command` refers to still on it.
    SayWhenInterrupted("");
    WatchForInterruption();
    _exit(ExitCodeFor(command()));
  }
  if (child < 0) _exit(kExitInternalError);

  // In a group of its own, it outlives a signal to the watcher's whole group.
  setpgid(0, 0);
  Descriptor signals(signalfd(-1, &heard, 0));
  while (true) {
    pollfd wanted[] = {{line.number(), POLLIN, 0},
                       {signals.number(), POLLIN, 0}};
    if (poll(wanted, 2, -1) < 0) continue;
    signalfd_siginfo signal{};
    if (wanted[0].revents != 0 ||
        read(signals.number(), &signal, sizeof signal) < 0 ||
        signal.ssi_signo == SIGTERM)
      break;
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == child)
        send(line.number(), &status, sizeof status, MSG_NOSIGNAL);
    }
  }
  StopDescendants();
  _exit(kExitOk);
}

absl::Status CannotStart() {
  return absl::UnavailableError(
      absl::StrCat("cannot start the command: ", std::strerror(errno)));
}

}  // namespace

absl::Status Round::Start(const Body& command) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return CannotStart();
  line_ = Descriptor(ends[0]);
  Descriptor keepers_end(ends[1]);
  // The keeper never takes an interruption, and `command` does once it runs.
  Uninterrupted guard;
  pid_t keeper = fork();
  if (keeper < 0) return CannotStart();
  if (keeper == 0) {
    line_ = Descriptor();
    Keep(keepers_end, command);
  }
  NoteChild(keeper_ = keeper);
  return absl::OkStatus();
}

Outcome Round::TakeOutcome() {
  has_ended_ = true;
  int status = 0;
  if (read(line_.number(), &status, sizeof status) != sizeof status)
    return {.exit_code = kExitInternalError};
  return {.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
          .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0};
}

Round::~Round() {
  if (keeper_ == 0) return;
  // Closing would not do, as a later round has a copy of this end.
  shutdown(line_.number(), SHUT_RDWR);
  while (waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) continue;
  ForgetChild(keeper_);
}

}  // namespace dawn
