// Infers the generic arguments at one use of a signature.
#pragma once

#include <vector>

#include "passes/check/infer/context.h"

namespace dawn::check {

// One use of a generic signature.
struct Use {
  bool is_waiting() const {
    return !waiting_types.empty() || !waiting_effects.empty();
  }

  const Signature& signature;
  Span span;
  Substitution arguments;
  // The associated parameters whose subject is not known yet.
  std::vector<int> waiting_types;
  std::vector<int> waiting_effects;
};

// Gives each generic parameter a new unknown.
Use Instantiate(Context& context, const Signature& signature, Span span);

// Fills in each associated parameter whose subject is known by now. At the last
// chance, a subject that is not is an error.
void SolveWaiting(Context& context, Use& use, bool is_last_chance);
inline void SolveAssociated(Context& context, Use& use, bool is_last_chance) {
  if (use.is_waiting()) SolveWaiting(context, use, is_last_chance);
}

// Closes the use's rows, and leaves its bounds for the end of the body.
void FinishUse(Context& context, Use& use);

// What a call performs, once its generic arguments are known.
Row RowOfCall(const Context& context, const Use& use);

}  // namespace dawn::check
