// A number where a library's type is expected (spec 1.5).
#pragma once

#include "passes/check/infer/context.h"

namespace dawn::check {

// Also decides whether `fold` can evaluate it.
TypedNode* LibraryLiteral(Context& context, const SyntaxNode& node, Type type);

}  // namespace dawn::check
