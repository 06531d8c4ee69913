// Places in the source, as values of `Loc` (spec 8.2).
#pragma once

#include "passes/check/infer/context.h"

namespace dawn::check {

// The value of `caller()` for a call at `span`.
TypedNode* Position(Context& context, Span span, bool with_column = true);

// A column of 0 is left out.
TypedNode* PositionAt(Context& context, int line, int column);

}  // namespace dawn::check
