// Unary and binary operators, and indexing (spec 4.3, 4.8).
#pragma once

#include "ir-schema/syntax/views.h"
#include "passes/check/infer/context.h"

namespace dawn::check {

TypedNode* CheckUnary(Context& context, const UnarySyntax& node);

TypedNode* CheckBinary(Context& context, const BinarySyntax& node, Type hint);

TypedNode* CheckIndex(Context& context, const IndexSyntax& node, Type hint);

}  // namespace dawn::check
