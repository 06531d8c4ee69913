// The primitives as a native program has them: each takes and gives the counts
// that its row declares, and an array with one owner changes in place.
#pragma once

#include <span>

#include "passes/lib/eval/counts.h"
#include "passes/lib/eval/primitive_values.h"

namespace dawn {

// No argument may be freed.
Value ApplyCounted(Primitive primitive, std::span<const Value> arguments,
                   FailureState& failure, Counts& counts);

}  // namespace dawn
