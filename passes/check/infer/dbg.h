// `dbg`, which prints its argument with its source (spec 8.3).
#pragma once

#include "passes/check/infer/arguments.h"
#include "passes/check/infer/context.h"

namespace dawn::check {

// `call` is a checked call of `dbg`.
TypedNode* CheckDebug(Context& context, const TypedNode* call, Span span,
                      const Argument& argument);

}  // namespace dawn::check
