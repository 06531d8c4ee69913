// Carries a plan out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "drivers/base/console.h"
#include "drivers/plan/plan.h"
#include "ir-schema/syntax/syntax.h"

namespace dawn {

// Runs the passes. Gives the last one's output, or logs the program's errors
// and gives nothing.
absl::StatusOr<std::optional<Stream>> Compile(const Plan& plan,
                                              ErrorLog& errors);

// Does the actions, with the stream that `Compile` gave. Each replaces its
// output in one step, or else leaves it as it is.
absl::Status Deliver(const Plan& plan, const Stream& stream);

// The paths whose content `Deliver` may change. With no stream, those that are
// known before there is one.
std::vector<std::string> OutputsOf(const Plan& plan, const Stream* stream);

// Runs `load` alone, and gives the modules that it finds.
absl::StatusOr<std::vector<Source>> LoadSources(const Plan& plan);

}  // namespace dawn
