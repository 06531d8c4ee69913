// Runs the passes from `link` on for each part of a program, and caches what
// they write. docs/internals/caching.md says how.
#pragma once

#include <optional>

#include "drivers/base/console.h"
#include "drivers/plan/plan.h"

namespace dawn {

// As `Compile`, but the stream has the emitter's files for each part in turn.
absl::StatusOr<std::optional<Stream>> CompileInParts(const Plan& plan,
                                                     ErrorLog& errors);

}  // namespace dawn
