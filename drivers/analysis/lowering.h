// The passes between `check` and `fold`, as calls in this process. They are the
// rows of ir-schema/pipeline.bzl that name a function.
#pragma once

#include <functional>

#include "ir-schema/core/core.h"
#include "ir-schema/pipeline/pipeline.h"
#include "ir-schema/typed/typed.h"
#include "passes/lib/typed/declarations.h"

namespace dawn {

// Is shown the module after each pass. Either may be empty.
struct LoweringObserver {
  std::function<void(Stage, const TypedModule&)> typed;
  std::function<void(Stage, const CoreModule&)> core;
};

// Gives what `fold` would read. The module has no errors.
CoreModule Lower(const Declarations& declarations, TypedModule module,
                 const LoweringObserver& observer = {});

}  // namespace dawn
