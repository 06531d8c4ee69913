// What the native and the wasm road share in running a C compiler.
#pragma once

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "passes/lib/c/compiler_command.h"

namespace dawn {

// The paths of the C runtime's files, sorted.
absl::StatusOr<std::vector<std::string>> RuntimeFilesIn(
    const std::string& folder);

// A key for what every object depends on: the compiler and the runtime.
absl::StatusOr<std::string> IdentityOf(const Command& compiler,
                                       const std::string& runtime_folder);

// Runs jobs 0 to `count - 1`, one on each core, starting with the last. After a
// failure it starts no more, but waits for those that are running.
absl::Status RunOnAllCores(
    size_t count, absl::FunctionRef<absl::StatusOr<Process>(size_t)> start,
    absl::FunctionRef<absl::Status(size_t, const Outcome&)> finish);

}  // namespace dawn
