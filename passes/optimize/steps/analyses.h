// What several steps need to know of a function.
#pragma once

#include <vector>

#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/definitions.h"

namespace dawn {

// How many arguments each variable is.
std::vector<int> CountUses(const Function& function);

// Whether any of its instructions is that primitive.
bool HasPrimitive(const Function& function, Primitive primitive);

// Whether two variables are sure to hold equal values: they are one, or are
// made alike from equal values by instructions that do nothing else.
bool AreEqual(Var a, Var b, const std::vector<const Instruction*>& definitions);

// Whether it is a reference, or a value with one among its parts.
bool HoldsReference(Layout layout);

// Whether it is a call, or a primitive that can update in place.
bool MayUpdateArguments(const Instruction& instruction);

bool IsLoopHeader(const ControlFlow& flow, BlockId block);

// The blocks that only fail, or that only std's slow paths reach.
std::vector<bool> FindColdBlocks(const Function& function,
                                 const ControlFlow& flow);

// The variables that can be read only where the program reads them, even as a
// record: those that may be UNDEFINED, and all of a merged function's.
std::vector<bool> FindUnsafeToRead(const Function& function);

}  // namespace dawn
