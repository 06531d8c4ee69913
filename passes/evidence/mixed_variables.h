// Finds the effect variables whose handlers must be told apart from others.
#pragma once

#include <vector>

#include "ir-schema/typed/typed.h"

namespace dawn {

// Those that share a row with a named effect or another variable, in order.
std::vector<int> FindMixedVariables(const TypedFunction& function);

}  // namespace dawn
