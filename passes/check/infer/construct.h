// Constructors and record literals (spec 2.3, 2.4).
#pragma once

#include "ir-schema/syntax/views.h"
#include "passes/check/infer/arguments.h"
#include "passes/check/infer/context.h"
#include "passes/check/names/names.h"

namespace dawn::check {

// The constructor, as if it were a function of its fields.
const Signature& ConstructorSignature(Context& context,
                                      const Entity& constructor);

// Reports brackets of the wrong kind. False when no edition allows them.
bool CheckBrackets(Context& context, const Entity& constructor, Span span,
                   Brackets brackets, bool is_pattern = false);

TypedNode* Construct(Context& context, const Entity& constructor, Span span,
                     Arguments& arguments, Type hint);

TypedNode* CheckRecordLiteral(Context& context, const CallSyntax& node,
                              Type hint);

}  // namespace dawn::check
