// For `test --coverage`. It works on a module as `check` wrote it, where the
// tree is still the user's own, and a generic function has one body.
#pragma once

#include "ir-schema/typed/typed.h"

namespace dawn {

// Adds a counter where each function, each line and each branch is entered, and
// the constant of coverage_map.h. Tests and constants get no counters.
void AddCounters(TypedModule& module);

}  // namespace dawn
