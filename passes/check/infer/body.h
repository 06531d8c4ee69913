// Checks whole bodies, each once, and one with no stated result at its first
// use.
#pragma once

#include <cstddef>

#include "passes/check/infer/context.h"

namespace dawn::check {

// Adds a function to the module's output for each queued body.
void CheckBodies(ModuleContext& module);

// Infers the result of `function` now, if that is still to do.
void RequireResult(ModuleContext& module, const Signature& function, Span use);

// Resolves the function's types, and runs the deferred checks.
void FinishBody(Context& context, size_t errors_before);

}  // namespace dawn::check
