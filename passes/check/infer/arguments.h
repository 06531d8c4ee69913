// Fits arguments to parameters or fields.
#pragma once

#include "absl/container/inlined_vector.h"
#include "ir-schema/syntax/views.h"
#include "passes/check/infer/context.h"
#include "passes/check/infer/use.h"

namespace dawn::check {

struct Argument {
  // The argument is either still to be checked or checked.
  const SyntaxNode* syntax = nullptr;
  TypedNode* checked = nullptr;
  Span span;
  const SyntaxNode* name = nullptr;
  // For what stands before a dot: the name after it.
  const SyntaxNode* method = nullptr;
  bool is_trailing = false;
  // The parameter that it fills, or -1.
  int slot = -1;
  // Those of an earlier round are checked first.
  int round = 0;
};

using Arguments = absl::InlinedVector<Argument, 4>;

// What the arguments fill.
enum class Slots {
  kParameters,
  kFields,
  // In an update or a pattern, which may leave fields out.
  kSomeFields
};

// Without a spread.
Arguments ArgumentsOf(const CallSyntax& call);

// Tells the index what the named arguments name.
void NoteSlots(Context& context, const Signature& signature, Slots slots,
               const Arguments& arguments);

// False when the arguments do not fit the parameters in number or name.
bool AssignSlots(Context& context, const Signature& signature, Span span,
                 Arguments& arguments, Slots slots);

// Checks the arguments, and gives the children of the call. It has none if they
// are not for this function.
TypedNodes CheckArguments(Context& context, Use& use, Arguments& arguments,
                          Type hint, Slots slots);

// For a call that is broken anyway: finds the errors inside its arguments.
TypedNode* Abandon(Context& context, Arguments& arguments);

}  // namespace dawn::check
