// Bounds the number of variables that are live at once, for a pass that would
// write code for each of them at each of many places.
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "ir-schema/core/core.h"

namespace dawn {

// How many variables a pass may name in the code that it adds to `function`
// before it had better spill: a few times the function's own size.
int64_t GrowthBudget(const Function& function);

// Keeps variables in an array, the frame, so that only a few of those that
// `is_tracked` admits are live as any block ends. Those that loops use are
// the last to go. A variable's last use empties its place, so what is unshared
// stays so. Blocks keep their numbers, and only a join gains a parameter.
void Spill(Function& function, absl::FunctionRef<bool(Var)> is_tracked);

}  // namespace dawn
