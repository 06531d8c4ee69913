// Writes one function: its frame, its jumps and its calls.
#pragma once

#include "passes/emit-x64/code.h"

namespace dawn {

// Takes a function that is represented.
void WriteFunction(const Function& function, Code& code);

}  // namespace dawn
