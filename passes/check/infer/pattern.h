// Patterns (spec 5).
#pragma once

#include "passes/check/infer/context.h"

namespace dawn::check {

// Also declares what the pattern binds.
TypedNode* BindPattern(Context& context, const SyntaxNode& node, Type type,
                       bool is_mutable = false);

}  // namespace dawn::check
