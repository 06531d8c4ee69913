// Saving a suspended function's frame, and going on from one.
#pragma once

#include "ir-schema/core/core.h"
#include "passes/resumable/suspenders.h"

namespace dawn {

// Makes `function` add its frame to the suspension after each call that has set
// it, and adds the twin that `delimit` calls with such a frame.
void AddFrames(Function& function, const Suspenders& suspenders,
               CoreModule& program);

}  // namespace dawn
