// `use` and `use java` (spec 9, 10.2).
#pragma once

#include "passes/check/declare/module_context.h"

namespace dawn::check {

// Also declares, as broken, the names in text that did not parse.
void ReadImports(ModuleContext& module);

}  // namespace dawn::check
