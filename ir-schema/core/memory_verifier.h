// Checks the operations that `represent` adds.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

inline bool IsMemoryOperation(Op op) {
  return RuleOf(op).stages.added_by == Stage::kRepresent;
}

// Gives the rule that the instruction breaks, or null.
const char* CheckMemoryOperation(const Instruction& instruction,
                                 const Function& function);

}  // namespace dawn
