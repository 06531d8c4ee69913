// Lambdas and local functions (spec 3.1, 4.5).
#pragma once

#include "ir-schema/syntax/views.h"
#include "passes/check/infer/context.h"
#include "passes/check/infer/frame.h"

namespace dawn::check {

// `frame` says what kind of closure it is.
TypedNode* CheckLambda(Context& context, const LambdaSyntax& node, Type hint,
                       Frame frame);

TypedNode* CheckLocalFunction(Context& context, const FunctionSyntax& syntax);

}  // namespace dawn::check
