// The commands that every driver has, with their arguments and exit codes
// (spec 12.1).
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "drivers/backend.h"
#include "passes/lib/command_line.h"

namespace dawn {

// A command that writes the one file that the emitter makes, as `emitc` does.
struct EmitCommand {
  const char* name;
  const char* help;
  std::vector<std::string> emitter_arguments;
};

// Gives the exit code. `run` and `test` return only when they fail.
absl::StatusOr<int> RunDriver(const Backend& backend, const EmitCommand& emit,
                              std::span<const std::string> words);

}  // namespace dawn
