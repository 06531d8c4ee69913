// Makes explicit the changes of a function's row that decide who answers it.
//
// In the row `!Ask !e`, where `e` stands for `Ask` too, there are two handlers
// for one effect. Which a function value must get depends on the types that it
// has had, and the value does not know those. So it is wrapped in a lambda of
// its old row, which passes on only that row's handlers, in two cases:
//
// - It is widened to a row with a variable, as from `!e` to `!Ask !e`.
// - It comes back to the call that may have made it. The caller saw its `!e`
//   as `!Ask`, and the callee now takes it as `!Ask !e`.
#pragma once

#include "passes/lib/typed/declarations.h"

namespace dawn {

// The module has no convenient forms left.
void InsertConversions(const Declarations& declarations, TypedModule& module);

}  // namespace dawn
