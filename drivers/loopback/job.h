// Slow work for a loopback server, which goes on answering meanwhile.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "drivers/loopback/server.h"
#include "drivers/watch/round.h"

namespace dawn {

// The work is done in a copy of this process, so it sees what the server knew
// at the start, and changes none of it. Destroying a job, or starting it again,
// stops the work and every process that it started. That clears all the
// temporaries that the copy knows of, so the server itself must have none.
class Job {
 public:
  using Work = std::function<absl::StatusOr<std::string>()>;
  // Takes what the work gave, `DeadlineExceeded`, or an internal error after a
  // crash. It may destroy the job, or start it again.
  using Done = std::function<void(absl::StatusOr<std::string>)>;

  explicit Job(LoopbackServer& server) : server_(server) {}

  absl::Status Start(const Work& work, Done done,
                     std::optional<std::chrono::seconds> limit = std::nullopt);
  bool is_running() const { return round_.has_value(); }

 private:
  absl::StatusOr<std::string> TakeResult();
  void Cancel();
  void Finish(absl::StatusOr<std::string> result);

  LoopbackServer& server_;
  Done done_;
  Descriptor result_;
  std::optional<Round> round_;
  Awaited end_;
  Awaited deadline_;
};

}  // namespace dawn
