// Tells whether a value that is built anew each time may be a constant instead.
// A constant is always shared, so no update of it is made in place.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// Whether `function` and its callees only read the arrays in `value`, which
// `var` holds. If it `is_finished`, it is a value such as a literal could give,
// and its short arrays and those of closures may be used in any way.
bool IsSafeToShare(const CoreModule& program, const Function& function, Var var,
                   Constant value, bool is_finished);

}  // namespace dawn
