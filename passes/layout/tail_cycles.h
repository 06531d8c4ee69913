// A self tail call at other layouts goes to another clone, where `loops` would
// not see it. Clones that call each other so, in a cycle, become one function
// whose first parameter chooses the clone, and the calls are self calls again.
#pragma once

#include <vector>

#include "ir-schema/core/core.h"

namespace dawn {

// `clones` are those of one function.
void MergeTailCycles(const std::vector<Symbol>& clones, CoreModule& program);

}  // namespace dawn
