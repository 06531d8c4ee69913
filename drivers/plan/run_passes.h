// Runs passes as processes, each writing into a pipe that the next one reads.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "drivers/cache/mapping.h"
#include "drivers/plan/plan.h"

namespace dawn {

// Runs `steps` from the one at `first`, which reads `input`: what the steps
// before it wrote. Gives the bytes that the last step wrote. Errors in the
// program are among them; a failed status means that a pass could not do its
// job.
absl::StatusOr<std::string> RunPasses(std::span<const Step> steps,
                                      std::string input, size_t first = 0,
                                      bool time_passes = false);

// The same for `load`, whose output is as large as the program, and is here
// never copied. It is not to be dumped.
absl::StatusOr<Mapping> RunLoad(const Step& load, bool time_passes);

// Prints one line of `--time-passes`.
void PrintTiming(absl::string_view name, const Outcome& outcome);

}  // namespace dawn
