#include "passes/lib/os/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/leftovers.h"

namespace dawn {
namespace {

absl::Status Cannot(absl::string_view action, int error) {
  return absl::UnavailableError(
      absl::StrCat("cannot ", action, ": ", std::strerror(error)));
}

std::vector<char*> ArgumentVector(const Command& command) {
  std::vector<char*> pointers;
  for (const std::string& word : command)
    pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

double Seconds(const timeval& time) {
  return static_cast<double>(time.tv_sec) +
         static_cast<double>(time.tv_usec) / 1e6;
}

absl::StatusOr<pid_t> Spawn(const Command& command,
                            const posix_spawn_file_actions_t* actions) {
  Uninterrupted guard;
  // A pass that loses its reader must end by the signal, or it would be blamed.
  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &defaults);
  posix_spawnattr_setsigmask(&attributes, &guard.mask_before());
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  int error = posix_spawnp(&child, command[0].c_str(), actions, &attributes,
                           ArgumentVector(command).data(), environ);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) return Cannot("run " + command[0], error);
  NoteChild(child);
  return child;
}

// Gives the child's status.
int Reap(pid_t child, rusage* usage) {
  int status = 0;
  while (wait4(child, &status, 0, usage) < 0 && errno == EINTR) continue;
  ForgetChild(child);
  return status;
}

}  // namespace

std::string Outcome::Ending() const {
  return signal != 0 ? absl::StrCat("was stopped: ", strsignal(signal))
                     : absl::StrCat("exited with ", exit_code);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

absl::StatusOr<Descriptor> Descriptor::InMemory(absl::string_view content) {
  Descriptor file(memfd_create("dawn", MFD_CLOEXEC));
  if (file.number() < 0) return Cannot("make a file in memory", errno);
  RETURN_IF_ERROR(WriteDescriptor(file.number(), content));
  lseek(file.number(), 0, SEEK_SET);
  return file;
}

absl::StatusOr<std::pair<Descriptor, Descriptor>> Descriptor::Pipe() {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return Cannot("make a pipe", errno);
  return std::pair(Descriptor(ends[0]), Descriptor(ends[1]));
}

absl::StatusOr<Process> Process::Start(const Command& command,
                                       const Descriptor& input,
                                       const Descriptor* output) {
  Process process;
  ASSIGN_OR_RETURN(process.messages_, Descriptor::InMemory());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(
      &actions, (output != nullptr ? *output : process.messages_).number(),
      STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, process.messages_.number(),
                                   STDERR_FILENO);
  absl::StatusOr<pid_t> child = Spawn(command, &actions);
  posix_spawn_file_actions_destroy(&actions);
  ASSIGN_OR_RETURN(process.id_, child);
  return process;
}

Process::~Process() {
  if (id_ == 0) return;
  StopChild(id_);
  ForgetChild(id_);
}

size_t Process::WaitForAny(const std::vector<Process>& processes) {
  siginfo_t ended{};
  while (waitid(P_ALL, 0, &ended, WEXITED | WNOWAIT) < 0 && errno == EINTR)
    continue;
  for (size_t i = 0; i < processes.size(); ++i) {
    if (processes[i].id_ == ended.si_pid) return i;
  }
  return 0;
}

bool Process::HasEnded() const {
  siginfo_t ended{};
  return waitid(P_PID, id_, &ended, WEXITED | WNOWAIT | WNOHANG) < 0 ||
         ended.si_pid != 0;
}

void Process::Limit(int cpu_seconds, size_t output_bytes) const {
  rlimit time{static_cast<rlim_t>(cpu_seconds),
              static_cast<rlim_t>(cpu_seconds)};
  rlimit size{output_bytes, output_bytes};
  prlimit(id_, RLIMIT_CPU, &time, nullptr);
  prlimit(id_, RLIMIT_FSIZE, &size, nullptr);
}

Outcome Process::Wait() {
  rusage usage{};
  int status = Reap(std::exchange(id_, 0), &usage);
  lseek(messages_.number(), 0, SEEK_SET);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 0,
          WIFSIGNALED(status) ? WTERMSIG(status) : 0,
          ReadDescriptor(messages_.number()).value_or(""),
          Seconds(usage.ru_utime) + Seconds(usage.ru_stime), usage.ru_maxrss};
}

absl::StatusOr<Captured> Capture(const Command& command) {
  ASSIGN_OR_RETURN(Descriptor input, Descriptor::InMemory());
  ASSIGN_OR_RETURN(Descriptor output, Descriptor::InMemory());
  ASSIGN_OR_RETURN(Process process, Process::Start(command, input, &output));
  Captured captured{process.Wait()};
  lseek(output.number(), 0, SEEK_SET);
  ASSIGN_OR_RETURN(captured.output, ReadDescriptor(output.number()));
  return captured;
}

absl::StatusOr<int> RunToEnd(const Command& command) {
  ASSIGN_OR_RETURN(pid_t child, Spawn(command, nullptr));
  int status = Reap(child, nullptr);
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

std::string FindProgram(const std::string& name) {
  if (absl::StrContains(name, '/'))
    return access(name.c_str(), X_OK) == 0 ? name : "";
  for (absl::string_view folder : absl::StrSplit(Environment("PATH"), ':')) {
    std::string path =
        FindProgram(absl::StrCat(folder.empty() ? "." : folder, "/", name));
    if (!path.empty()) return path;
  }
  return "";
}

absl::Status Execute(const Command& command) {
  execv(command[0].c_str(), ArgumentVector(command).data());
  return Cannot("run " + command[0], errno);
}

absl::Status Execute(const Descriptor& executable, const Command& command) {
  fexecve(executable.number(), ArgumentVector(command).data(), environ);
  return Cannot("run the program", errno);
}

std::string Environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Command CommandIn(const std::string& text) {
  if (access(text.c_str(), X_OK) == 0) return {text};
  return absl::StrSplit(text, absl::ByAnyChar(" \t"), absl::SkipEmpty());
}

}  // namespace dawn
