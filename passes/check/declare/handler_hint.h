// What to tell someone whose code performs effects that nothing handles.
#pragma once

#include <string>

#include "passes/check/declare/module_context.h"

namespace dawn::check {

// Shows a handler for each named effect of `missing`, which has at least one:
// the function that its library runs code under, or else the outline of a `with
// handle`. `allowed` is what may be performed around them.
std::string HowToHandle(ModuleContext& module, const Row& missing,
                        const Row& allowed);

}  // namespace dawn::check
