// Keeps the counting code of a function in proportion to the function.
#pragma once

#include "absl/functional/function_ref.h"
#include "ir-schema/core/core.h"

namespace dawn {

// Runs `add_counts` on `function`, after spilling its references if they are so
// many that it would take too long, or write too many drops.
void CountWithinBudget(Function& function,
                       absl::FunctionRef<void(Function&)> add_counts);

}  // namespace dawn
