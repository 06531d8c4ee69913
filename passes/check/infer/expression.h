// Sends each kind of expression to the file that checks it.
#pragma once

#include "passes/check/infer/context.h"

namespace dawn::check {

// Checks an expression or a statement. `hint`, which may be null, is what the
// context expects: it guides inference, and the context does the comparing.
TypedNode* Check(Context& context, const SyntaxNode& node, Type hint = nullptr);

// Also reports a type other than `expected`.
TypedNode* CheckAs(Context& context, const SyntaxNode& node, Type expected,
                   Phrase place);

}  // namespace dawn::check
