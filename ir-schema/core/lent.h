// Finds the references that need no count of their own.
#pragma once

#include <vector>

#include "ir-schema/core/core.h"

namespace dawn {

// The object that the instruction reads a reference from, or kNoVar.
// The reference is alive for as long as that object.
Var ParentOf(const Instruction& instruction, const Function& function);

// For each variable: whether something outside the function keeps it alive
// throughout, as it is a constant, a borrowed parameter, or part of one.
std::vector<bool> FindLent(const Function& function);

}  // namespace dawn
