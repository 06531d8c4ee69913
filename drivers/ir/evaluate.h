#pragma once

#include <string>
#include <vector>

#include "ir-schema/stream/stream.h"
#include "passes/lib/base/command_line.h"

namespace dawn {

// The operands after the file and `--`.
std::vector<std::string> ProgramArguments(const CommandLine& line);

// Runs Core on this process's own streams. The program may end the process.
absl::StatusOr<int> Evaluate(const Stream& stream,
                             std::vector<std::string> arguments);

}  // namespace dawn
