// Lets a debugger see a function's variables after it has been resumed.
#pragma once

#include "ir-schema/core/core.h"
#include "passes/resumable/suspenders.h"

namespace dawn {

// Reads each variable in scope before a call that can suspend, and binds it
// again afterwards. The frame then saves it, and the twin has its mark.
void RebindMarkedVariables(Function& function, const Suspenders& suspenders);

}  // namespace dawn
