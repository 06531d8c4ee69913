// `dawn-ir compile` and `dawn-ir emit`, which are the actions of the Bazel
// rules. A build system names every file, and these make and run the plan, as
// the drivers do for a project.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "passes/lib/base/command_line.h"

namespace dawn {

// From modules to one package's IR. The operands are PATH=FILE.
std::vector<Flag> CompilePackageFlags();
absl::StatusOr<int> CompilePackage(const CommandLine& line);

// From packages' IR to the emitter's file. The operand has the entry.
std::vector<Flag> EmitProgramFlags();
absl::StatusOr<int> EmitProgram(const CommandLine& line);

}  // namespace dawn
