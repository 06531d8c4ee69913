// `match`, and whether patterns cover their type (spec 5).
#pragma once

#include "ir-schema/syntax/views.h"
#include "passes/check/infer/context.h"
#include "passes/check/infer/deferred.h"

namespace dawn::check {

TypedNode* CheckMatch(Context& context, const MatchSyntax& node, Type hint);

// For the pattern of a `let` or a `for`, which `keyword` names.
void RequireIrrefutable(Context& context, TypedNode* pattern, Span span,
                        const char* keyword);

// Runs once the types of the body are known.
void CheckExhaustive(Context& context, const PendingMatch& pending);

}  // namespace dawn::check
