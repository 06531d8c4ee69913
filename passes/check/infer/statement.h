// Blocks, bindings, assignment and `assert` (spec 3.4, 4.1, 4.2).
#pragma once

#include "ir-schema/syntax/views.h"
#include "passes/check/infer/context.h"

namespace dawn::check {

TypedNode* CheckBlock(Context& context, const SyntaxNode& node, Type hint);

TypedNode* CheckLet(Context& context, const LetSyntax& node);

TypedNode* CheckAssign(Context& context, const AssignSyntax& node);

TypedNode* CheckAssert(Context& context, const OperandSyntax& node);

// Declares the names that the text may have declared, so that their uses pass.
TypedNode* CheckBrokenSyntax(Context& context, const SyntaxNode& node);

}  // namespace dawn::check
