// Shares the drops of a function's exits, as landing pads share destructors.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// Where many blocks return, or jump to one block, after dropping much the same
// references, they jump into one chain of drops instead.
void ShareCleanUps(Function& function);

}  // namespace dawn
