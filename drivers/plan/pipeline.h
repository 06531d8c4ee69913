// Runs passes as processes, each writing into a pipe that the next one reads.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "ir-schema/pipeline.h"
#include "passes/lib/os/process.h"

namespace dawn {

struct Step {
  // The pass's name, or the user's program.
  std::string Name() const {
    return program.empty() ? InfoOf(stage).name : program;
  }
  Command AsCommand() const;

  // That of its output.
  Stage stage;
  std::vector<std::string> arguments;
  // Not empty when it is the user's own.
  std::string program;
};

struct PipelineOptions {
  // The passes whose output is also printed, on stderr.
  std::vector<Stage> dump_after;
  bool time_passes = false;
};

// `input` is for the first step. Gives the bytes that the last step wrote.
// Errors in the program are among them; a failed status means that a pass could
// not do its job.
absl::StatusOr<std::string> RunPipeline(std::span<const Step> steps,
                                        std::string input,
                                        const PipelineOptions& options);

// Prints one line of `--time-passes`.
void PrintTiming(absl::string_view name, const Outcome& outcome);

}  // namespace dawn
