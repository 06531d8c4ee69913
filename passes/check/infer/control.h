// `if`, loops, jumps and `?` (spec 4.6, 4.7, 4.9, 8).
#pragma once

#include "ir-schema/syntax/views.h"
#include "passes/check/infer/context.h"

namespace dawn::check {

TypedNode* CheckIf(Context& context, const IfSyntax& node, Type hint);

TypedNode* CheckWhile(Context& context, const WhileSyntax& node);

TypedNode* CheckFor(Context& context, const ForSyntax& node);

TypedNode* CheckLoopJump(Context& context, const SyntaxNode& node);

TypedNode* CheckReturn(Context& context, const OperandSyntax& node);

TypedNode* CheckPropagate(Context& context, const OperandSyntax& node);

}  // namespace dawn::check
