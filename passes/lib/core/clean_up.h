// Tidies a function after a rewrite.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// Removes dead code and needless parameters, and merges blocks. Every block
// must be reachable, and so it leaves them.
bool CleanUp(Function& function);

}  // namespace dawn
