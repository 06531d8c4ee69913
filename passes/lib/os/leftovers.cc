// Most of this runs in signal handlers, so it allocates nothing.

#include "passes/lib/os/leftovers.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstring>
#include <string_view>
#include <vector>

namespace dawn {
namespace {

constexpr int kInterruptions[] = {SIGINT, SIGTERM, SIGHUP};
// How long a child may take to clear its own leftovers.
constexpr int kGraceMilliseconds = 2000;

auto* const children = new std::vector<pid_t>;
auto* const temporaries = new std::vector<std::string>;
const char* last_words = "";

sigset_t Interruptions() {
  sigset_t signals;
  sigemptyset(&signals);
  for (int number : kInterruptions) sigaddset(&signals, number);
  return signals;
}

void Remove(int parent, const char* name) {
  if (unlinkat(parent, name, 0) == 0) return;
  int folder =
      openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (folder < 0) return;
  alignas(dirent64) char entries[1024];
  for (ssize_t size = 0;
       (size = getdents64(folder, entries, sizeof entries)) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(entries + at);
      if (std::string_view inner = entry->d_name; inner != "." && inner != "..")
        Remove(folder, entry->d_name);
      at += entry->d_reclen;
    }
  }
  close(folder);
  unlinkat(parent, name, AT_REMOVEDIR);
}

// Fills `ids` with numbers that each end in a space, and gives their end.
char* ListChildrenOf(pid_t process, char* ids, size_t room) {
  char path[64] = "/proc/";
  char* end = path + std::strlen(path);
  for (const char* next : {"/task/", "/children"})
    end = stpcpy(std::to_chars(end, end + 10, process).ptr, next);
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return ids;
  ssize_t size = read(file, ids, room);
  close(file);
  return size > 0 ? ids + size : ids;
}

// False too for a process that is not this one's child.
bool IsRunning(pid_t child) { return waitpid(child, nullptr, WNOHANG) == 0; }

void Stop(pid_t child) {
  if (!IsRunning(child)) return;
  // GCC's driver, for one, does not pass a signal on to its compiler.
  kill(child, SIGSTOP);
  char ids[512];
  char* end = ListChildrenOf(child, ids, sizeof ids);
  kill(child, SIGTERM);
  kill(child, SIGCONT);
  for (int waited = 0; IsRunning(child); ++waited) {
    if (waited == kGraceMilliseconds) kill(child, SIGKILL);
    usleep(1000);
  }
  for (const char* at = ids; at < end; ++at) {
    pid_t orphan = 0;
    at = std::from_chars(at, end, orphan).ptr;
    if (at < end && orphan > 0) Stop(orphan);
  }
}

void OnInterruption(int number) {
  ClearLeftovers();
  [[maybe_unused]] ssize_t size =
      write(STDERR_FILENO, last_words, std::strlen(last_words));
  // A shell ends its loop or script only if the signal ended the command.
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

Uninterrupted::Uninterrupted() {
  sigset_t signals = Interruptions();
  pthread_sigmask(SIG_BLOCK, &signals, &mask_before_);
}

Uninterrupted::~Uninterrupted() {
  pthread_sigmask(SIG_SETMASK, &mask_before_, nullptr);
}

void NoteChild(pid_t child) {
  Uninterrupted guard;
  children->push_back(child);
}

void ForgetChild(pid_t child) {
  Uninterrupted guard;
  std::erase(*children, child);
}

void StopChild(pid_t child) {
  // The orphans become this process's children, so that it can wait for them.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  Stop(child);
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

void NoteTemporary(const std::string& path) {
  Uninterrupted guard;
  temporaries->push_back(path);
}

void DropTemporary(const std::string& path) {
  Uninterrupted guard;
  Remove(AT_FDCWD, path.c_str());
  std::erase(*temporaries, path);
}

void ClearLeftovers() {
  for (pid_t child : *children) StopChild(child);
  for (const std::string& path : *temporaries) Remove(AT_FDCWD, path.c_str());
}

void WatchForInterruption() {
  struct sigaction action {};
  action.sa_handler = OnInterruption;
  action.sa_mask = Interruptions();
  for (int number : kInterruptions) {
    // Under `nohup`, or in a script's background, one is to be ignored.
    struct sigaction inherited {};
    sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
  pthread_sigmask(SIG_UNBLOCK, &action.sa_mask, nullptr);
}

void SayWhenInterrupted(const char* text) { last_words = text; }

}  // namespace dawn
