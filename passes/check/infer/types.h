// Reads, compares and joins the types of a body, and reports those that clash.
#pragma once

#include <cstddef>

#include "absl/strings/string_view.h"
#include "passes/check/infer/context.h"

namespace dawn::check {

// Finds the one type of several branches or elements.
struct Join {
  Type hint;
  const char* what;
  Type type = NeverType();
};

// A type that is written in the body.
Type ResolveType(Context& context, const SyntaxNode& node);

// The type, or what it stands for if it is one of this module's opaque types.
Type SeenThrough(const Context& context, Type type);

// The type of `node`, which must be known by now for `purpose`.
Type KnownType(Context& context, const TypedNode* node, Span span,
               Phrase purpose);

// Reports a node that does not fit. `place` is as in "as a condition".
void Expect(Context& context, const TypedNode* node, Type expected, Span span,
            Phrase place);

// Reports a value that would be dropped. `what` names it in the message, and
// `hint` takes the place of the usual one.
void ExpectUnit(Context& context, const TypedNode* node,
                const SyntaxNode& syntax, absl::string_view what,
                const char* hint = "");

// For a name that takes a value with no expression between them, where
// `desugar` could wrap the functions in it.
bool GainsEffectVariable(Context& context, Type narrow, Type wide);

// What to expect of the next one.
Type HintFor(const Context& context, const Join& join);

// Widens the type to take in one more, or reports that at `span`.
void AddTo(Context& context, Join& join, Type type, Span span);

// Reports types that are still unknown, unless an error since then is why.
void Settle(Context& context, int first_unknown, size_t errors_before);

// Replaces each unknown under `node` with what is known of it, and gives a
// node that has no span its parent's.
void FinishNodes(Context& context, TypedNode& node);

}  // namespace dawn::check
