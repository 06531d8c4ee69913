// `comptime` blocks (spec 7).
#pragma once

#include "ir-schema/syntax/views.h"
#include "passes/check/infer/context.h"

namespace dawn::check {

// The block becomes a function for `fold` to evaluate, and this calls it.
TypedNode* CheckComptime(Context& context, const OperandSyntax& node,
                         Type hint);

}  // namespace dawn::check
