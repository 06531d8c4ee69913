#pragma once

#include <string>
#include <vector>

#include "ir-schema/stream/stream.h"
#include "passes/lib/base/command_line.h"

namespace dawn {

// The operands after the file and `--`.
std::vector<std::string> ProgramArguments(const CommandLine& line);

inline constexpr Flag kStuckFlag{
    "--stuck", "FILE", "if the evaluator cannot go on, also say why there"};
inline constexpr Flag kCostsFlag{
    "--costs", "FILE", "when `main` returns, write its steps and bytes there"};

// Runs Core on this process's own streams. The program may end the process,
// with any exit code and any message. So a caller that must know whether the
// evaluator gave up names `stuck_path`, which is written only then.
absl::StatusOr<int> Evaluate(const Stream& stream,
                             std::vector<std::string> arguments,
                             const std::string& stuck_path,
                             const std::string& costs_path);

}  // namespace dawn
