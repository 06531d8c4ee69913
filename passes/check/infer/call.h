// Calls, dot calls, and named functions as values (spec 4.3 to 4.5).
#pragma once

#include "ir-schema/syntax/views.h"
#include "passes/check/infer/arguments.h"
#include "passes/check/infer/context.h"
#include "passes/check/names/names.h"

namespace dawn::check {

TypedNode* CheckCall(Context& context, const CallSyntax& node, Type hint);

// Checks the arguments, and charges the effects.
TypedNode* CallFunction(Context& context, const Signature& function, Span span,
                        Arguments& arguments, Type hint);

// A function or a constructor that is named, and not called.
TypedNode* FunctionValue(Context& context, const Signature& function,
                         const Entity& entity, Span span, Type hint);

}  // namespace dawn::check
