// Numbers, interpolation, tuples and lists (spec 1.5).
#pragma once

#include "passes/check/infer/context.h"

namespace dawn::check {

bool IsNumberLiteral(const SyntaxNode& node);

// A number takes the type that is expected of it (spec 1.5).
TypedNode* CheckNumber(Context& context, const SyntaxNode& node, Type hint);

TypedNode* CheckInterpolation(Context& context, const SyntaxNode& node);

TypedNode* CheckTuple(Context& context, const SyntaxNode& node, Type hint);

TypedNode* CheckList(Context& context, const SyntaxNode& node, Type hint);

}  // namespace dawn::check
