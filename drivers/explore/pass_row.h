// Runs the passes' executables, and keeps what each one wrote.
#pragma once

#include <chrono>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "drivers/plan/plan.h"

namespace dawn {

using Deadline = std::chrono::steady_clock::time_point;

struct PassRun {
  Step step;
  // Neither holds for a pass that comes after one that failed.
  bool has_succeeded = false;
  bool has_failed = false;
  // Why it failed, or else what it printed on stderr.
  std::string message;
  double cpu_seconds = 0;
  std::string output;
};

// Gives `input` to the first, and stops at one that fails or outlasts the
// deadline. SIGPIPE must be ignored.
void RunRow(std::span<PassRun> runs, absl::string_view input,
            Deadline deadline);

}  // namespace dawn
