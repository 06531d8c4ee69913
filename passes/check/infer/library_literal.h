// A number where a library's type is expected (spec 1.5).
#pragma once

#include "passes/check/infer/context.h"

namespace dawn::check {

// Where it can, the call becomes a function for `fold` to evaluate.
TypedNode* LibraryLiteral(Context& context, const SyntaxNode& node, Type type);

}  // namespace dawn::check
