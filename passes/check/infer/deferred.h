// The checks that wait for the end of a body, when all its types are known.
#pragma once

#include <utility>
#include <vector>

#include "ir-schema/std_table.h"
#include "ir-schema/syntax/syntax.h"
#include "ir-schema/typed/type.h"
#include "ir-schema/typed/typed.h"
#include "passes/check/declare/phrase.h"

namespace dawn::check {

// A bound that must hold.
struct Obligation {
  Symbol trait;
  Type type;
  Span span;
  // For the message: what needs it.
  Phrase user;
  // Holds also when the type has no impl of its own, as with `Display`.
  bool is_optional = false;
};

// Patterns that must cover their type.
struct PendingMatch {
  TypedNode* match;
  Span span;
  // Null for a `match`; otherwise "let" or "for".
  const char* keyword;
  // Where the arms end.
  int end = 0;
};

struct Deferred {
  void Require(Symbol trait, Type type, Span span, Phrase user) {
    obligations.push_back({trait, type, span, user});
  }
  // `to_string` and interpolation prefer a `Display`, whose bounds must hold.
  void PreferDisplay(Type type, Span span) {
    obligations.push_back(
        {NameOf(Std::kDisplayTrait), type, span, "showing this", true});
  }

  std::vector<Obligation> obligations;
  std::vector<PendingMatch> matches;
  // The `assert`s of a comparison, which show both sides if they can.
  std::vector<TypedNode*> assertions;
  std::vector<std::pair<TypedNode*, Span>> casts;
  // The result types of the calls of `with_mem`.
  std::vector<std::pair<Type, Span>> memory_scopes;
};

}  // namespace dawn::check
