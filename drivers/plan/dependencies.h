#pragma once

#include "drivers/base/console.h"
#include "drivers/plan/backend.h"
#include "passes/load/project.h"

namespace dawn {

// Fetches what a project depends on, and notes in `options` the jars or the C
// stubs that the backend needs. False when it logged errors.
absl::StatusOr<bool> PrepareDependencies(const Project& project,
                                         const Backend& backend,
                                         BuildOptions& options,
                                         ErrorLog& errors);

}  // namespace dawn
