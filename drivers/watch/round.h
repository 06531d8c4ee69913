// One run of a command that the driver outlives, and all the processes that it
// starts.
#pragma once

#include <sys/types.h>

#include <functional>

#include "absl/status/statusor.h"
#include "passes/lib/os/process.h"

namespace dawn {

// The command stays in the watcher's process group, so it has the terminal as
// it would without `--watch`. Between the two is a keeper, which adopts every
// orphan, and stops them all when the watcher asks or dies.
class Round {
 public:
  // Gives an exit code, or a failure to print.
  using Body = std::function<absl::StatusOr<int>()>;

  Round() = default;
  Round(const Round&) = delete;
  Round& operator=(const Round&) = delete;
  // Sends SIGTERM, and after a second SIGKILL. Returns when none is left.
  ~Round();

  // Calls `command` in a copy of this process, which exits with its result.
  absl::Status Start(const Body& command);

  // It can be read when the command has ended, and is -1 after `TakeOutcome`.
  int descriptor() const { return has_ended_ ? -1 : line_.number(); }
  Outcome TakeOutcome();

 private:
  pid_t keeper_ = 0;
  Descriptor line_;
  bool has_ended_ = false;
};

}  // namespace dawn
