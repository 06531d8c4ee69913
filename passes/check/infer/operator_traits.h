// Uses the traits of std/internal/operators, through which a library's types
// have operators, literals, and a `for` and an `if` of their own.
#pragma once

#include "ir-schema/std_table.h"
#include "passes/check/infer/context.h"
#include "passes/check/infer/use.h"

namespace dawn::check {

// Whether the type is a library's, with an impl of that trait of operators.
bool HasOperator(const Context& context, Type type, Std trait);

// The signature of a method of std/internal/operators, for that subject.
Use UseOperator(const Context& context, Std method, Type subject, Span span);

// Also requires its impl, and charges its effects, which `source` is said to
// perform.
Use ChargeOperator(Context& context, Std method, Type subject, Span span,
                   Phrase source);

// The operand, inside a LOCATED if its type has `std/loc.Located`.
TypedNode* Located(Context& context, TypedNode* operand, Type type, Span span);

}  // namespace dawn::check
