// Represents what makes, reads and updates arrays.
#pragma once

#include "ir-schema/core/core.h"
#include "passes/lib/native/memory_builder.h"

namespace dawn {

// Whether it is an ARRAY, an ELEMENT, or a primitive that takes or gives an
// array of its type argument.
bool IsArrayOperation(const Instruction& instruction);

// Adds what does the same. Gives the variable that has the result, which may be
// one of the arguments.
Var RepresentArrayOperation(const Instruction& instruction,
                            MemoryBuilder& build);

}  // namespace dawn
