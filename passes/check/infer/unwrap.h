// Postfix `!` (spec 8).
#pragma once

#include "ir-schema/syntax/views.h"
#include "passes/check/infer/context.h"

namespace dawn::check {

TypedNode* CheckUnwrap(Context& context, const OperandSyntax& node, Type hint);

}  // namespace dawn::check
