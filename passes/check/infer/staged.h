// A `for` or an `if` that hands its body to a library as a closure, with a cell
// for each outer `var` that the body mentions (spec 4.6, 4.7).
#pragma once

#include <cstddef>

#include "ir-schema/syntax/views.h"
#include "passes/check/infer/context.h"
#include "passes/check/infer/locals.h"

namespace dawn::check {

// Notes that the frame at that index mentions a `var` from outside it.
void Carry(Context& context, const Local& local, size_t frame, Span span);

TypedNode* CheckStagedFor(Context& context, const ForSyntax& node,
                          TypedNode* source);

TypedNode* CheckStagedIf(Context& context, const IfSyntax& node,
                         TypedNode* condition, Type hint);

}  // namespace dawn::check
