// Places in the source: the spans of Typed nodes, and values of `Loc`.
#pragma once

#include "passes/check/infer/context.h"

namespace dawn::check {

// The value of `caller()` for a call at `span` (spec 8.2).
TypedNode* Position(Context& context, Span span);

// Gives the node that span and its line, unless it has a span already.
TypedNode* PlaceAt(Context& context, Span span, TypedNode* node);

}  // namespace dawn::check
