// Turns the declarations of a module into its interface, and looks into no
// body.
#pragma once

#include "passes/check/declare/module_context.h"

namespace dawn::check {

// Reads the imports, fills in the interface, and queues each body.
void DeclareModule(ModuleContext& module);

}  // namespace dawn::check
