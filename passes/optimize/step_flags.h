// The flags that list, choose, watch and limit the optimiser's steps.
#pragma once

#include <string>
#include <vector>

#include "passes/lib/base/command_line.h"
#include "passes/optimize/step_runner.h"

namespace dawn {

inline constexpr Flag kListStepsFlag{"--list-steps", nullptr,
                                     "print the steps, and read no input"};

std::vector<Flag> StepFlags();

// Opens the log, if one is asked for. The caller closes it.
absl::StatusOr<StepControls> ParseStepFlags(const CommandLine& line);

// A line for each step: its name, and what it does.
std::string ListSteps();

}  // namespace dawn
