// Under `match --debug` a generic function is also cloned for each list of
// types, so that its marks can say what each variable holds.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// Puts the types in place of the parameters in the function's marks. `types` is
// an array of terms, or null where only the layouts are known. A type is then
// `?ref`, `?int`, `?float` or `?byte`.
void InstantiateMarks(Function& function, Constant types,
                      const Layouts& layouts);

}  // namespace dawn
