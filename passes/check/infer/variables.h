// Declares and reads locals, and keeps closures away from `var`s (spec 4.1).
#pragma once

#include <span>

#include "ir-schema/syntax/views.h"
#include "passes/check/infer/context.h"
#include "passes/check/infer/locals.h"

namespace dawn::check {

// Adds the local that `bind` makes to the innermost scope. A handler's cell
// states its installation.
void Declare(Context& context, const TypedNode* bind, Span span,
             bool is_mutable = false, int handler = -1);

TypedNodes DeclareParameters(Context& context, SyntaxNodes parameters,
                             std::span<const Type> types);

// A use of the local, by the name at `span`.
TypedNode* ReadLocal(Context& context, const Local& local, Span span);

// Reports a `var` or a cell that a closure in between may not touch.
void CheckAccess(Context& context, const Local& local, Span span,
                 bool is_write);

// Tells an editor that asks at `name` what is in scope, and before the dot.
void NoteProbe(Context& context, Span name,
               const TypedNode* receiver = nullptr);

}  // namespace dawn::check
