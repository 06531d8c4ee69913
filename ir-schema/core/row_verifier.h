// Checks what `flatten` guarantees.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// No value layout is left but rows, as results and as the elements of arrays.
// The function's operands must have been checked.
absl::Status VerifyRows(const Function& function);

}  // namespace dawn
