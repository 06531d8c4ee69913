// Starting other programs, and waiting for them.
#pragma once

#include <sys/types.h>

#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace dawn {

// Owns a file descriptor. No child inherits one, except as a standard stream.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept
      : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  // A file in memory that holds `content`, to be read from its start.
  static absl::StatusOr<Descriptor> InMemory(absl::string_view content = "");
  // The end to read, and the end to write.
  static absl::StatusOr<std::pair<Descriptor, Descriptor>> Pipe();

  int number() const { return number_; }

 private:
  int number_;
};

// A program's name and arguments. No shell ever sees them.
using Command = std::vector<std::string>;

// The words of a setting such as CC, which may hold flags too, unless all of it
// is the path of one executable.
Command CommandIn(const std::string& text);
// Empty when the variable is not set.
std::string Environment(const char* name);

struct Outcome {
  bool succeeded() const { return signal == 0 && exit_code == 0; }

  // "exited with 3", or "was stopped: Killed".
  std::string Ending() const;

  int exit_code = 0;
  // Not 0 when a signal ended it.
  int signal = 0;
  // What it wrote on stderr.
  std::string messages;
  double cpu_seconds = 0;
  int64_t peak_kilobytes = 0;
};

// One that is destroyed before its `Wait` is stopped.
class Process {
 public:
  Process() = default;
  Process(Process&& other) noexcept
      : id_(std::exchange(other.id_, 0)),
        messages_(std::move(other.messages_)) {}
  Process& operator=(Process other) noexcept {
    std::swap(id_, other.id_);
    std::swap(messages_, other.messages_);
    return *this;
  }
  ~Process();

  // Searches PATH. With no `output`, what it prints joins its messages.
  static absl::StatusOr<Process> Start(const Command& command,
                                       const Descriptor& input,
                                       const Descriptor* output);

  // The index of one that has ended, for which `Wait` will not block.
  static size_t WaitForAny(const std::vector<Process>& processes);
  Outcome Wait();
  bool HasEnded() const;
  // Past either limit, a signal ends it.
  void Limit(int cpu_seconds, size_t output_bytes) const;

 private:
  pid_t id_ = 0;
  Descriptor messages_;
};

struct Captured {
  Outcome outcome;
  std::string output;
};

// Runs the command to its end, with no input.
absl::StatusOr<Captured> Capture(const Command& command);
// Runs it on this process's own streams, and gives its exit code.
absl::StatusOr<int> RunToEnd(const Command& command);

// Each replaces this process, and returns only on failure.
absl::Status Execute(const Command& command);
absl::Status Execute(const Descriptor& executable, const Command& command);

// The executable file that a command's first word names, or the empty string.
std::string FindProgram(const std::string& name);

}  // namespace dawn
