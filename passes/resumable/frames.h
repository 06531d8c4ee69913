#pragma once

#include "passes/lib/core/core_builder.h"
#include "passes/resumable/suspenders.h"

namespace dawn {

// Saving a suspended function's frame, and going on from one.
// Makes `function` add its frame to the suspension after each call that has set
// it, and adds the twin that `delimit` calls with such a frame.
void AddFrames(Function& function, const Suspenders& suspenders,
               CoreModule& program);

// A scalar travels between frames in a cell.
Var Box(Var value, CoreBuilder& build);
Var Unbox(Var boxed, Layout layout, CoreBuilder& build);

}  // namespace dawn
