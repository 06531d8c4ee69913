// The instructions that define variables.
#pragma once

#include <vector>

#include "ir-schema/core/core.h"

namespace dawn {

// The instruction that defines each variable, or null for a parameter. Stale
// once an instruction is added or removed.
std::vector<const Instruction*> FindDefinitions(const Function& function);

// Whether it does nothing but give its result.
bool IsRemovable(const Instruction& instruction);

// Whether its second argument is an index, which the caller has checked.
bool TakesIndex(const Instruction& instruction);

}  // namespace dawn
