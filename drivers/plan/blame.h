// Decides whose fault it is when a pipe of passes fails. The evidence is exit
// codes and IR. What a pass says on stderr is only ever quoted.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "drivers/plan/plan.h"

namespace dawn {

struct PipeResult {
  // One for each process.
  std::vector<Outcome> outcomes;
  // The last one's.
  std::string output;
};

// Gives once more the bytes that the step at that index was handed.
using Replay = absl::FunctionRef<absl::StatusOr<std::string>(size_t)>;

// `result` is that of the last of `steps`; any before those ran earlier, and
// succeeded. Errors in the program are no failure. Otherwise the status is
// internal for a fault of the project's passes, unavailable for one of the
// user's, and an invalid argument for misuse. It shows what the user's passes
// printed.
absl::Status Blame(std::span<const Step> steps, const PipeResult& result,
                   Replay replay);

}  // namespace dawn
