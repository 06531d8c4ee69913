// Typed to Core. Removes patterns, nested expressions, mutable locals and
// types. Adds decision trees, blocks, layouts, and a function for each lambda.
#pragma once

#include "ir-schema/core/core.h"
#include "passes/lib/typed/declarations.h"

namespace dawn {

CoreModule LowerToCore(const Declarations& declarations,
                       const TypedModule& module);
// The same, with marks for a debugger unless the module is std's.
CoreModule LowerToCoreWithMarks(const Declarations& declarations,
                                const TypedModule& module);

}  // namespace dawn
