// Runs `parse` to `fold` on the modules that the cache lacks.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "drivers/plan/plan.h"

namespace dawn {

// How many steps lead from `load` to `fold`, with both. 0 when the plan has no
// cache, lacks one of them, or shows their IR to the user.
size_t CountCachedPasses(const Plan& plan);

// `steps` are those, and `loaded` is what the first wrote. Gives what the last
// would write, but only the diagnostics if there are any, or if the plan only
// checks.
absl::StatusOr<std::string> RunModulePasses(std::span<const Step> steps,
                                            absl::string_view loaded,
                                            const Plan& plan);

}  // namespace dawn
