// The functions that a function names.
#pragma once

#include "absl/functional/function_ref.h"
#include "ir-schema/core/core.h"

namespace dawn {

// Calls `visit(name, is_call)` for each function that `function` names. When
// `is_call` is false it is named as a value.
void ForEachReference(const Function& function,
                      absl::FunctionRef<void(Symbol, bool)> visit);

}  // namespace dawn
