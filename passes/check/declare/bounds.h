// Whether a type has a trait, or can be a constant.
#pragma once

#include <optional>

#include "absl/functional/function_ref.h"
#include "passes/check/declare/module_context.h"
#include "passes/check/declare/phrase.h"

namespace dawn::check {

// A bound that does not hold.
struct Unmet {
  Symbol trait;
  Type type;
};

// `has_bound` answers for a type parameter.
std::optional<Unmet> FindUnmet(const ModuleContext& module, Symbol trait,
                               Type type,
                               absl::FunctionRef<bool(Symbol, int)> has_bound);

bool HasImpl(const ModuleContext& module, Symbol trait, Type type,
             const Generics& generics);

// Reports unless `type` has the trait. `user` is what needs it.
bool RequireImpl(ModuleContext& module, Symbol trait, Type type,
                 const Generics& generics, Span span, Phrase user);

// Whether values of `type` can be constants (spec 7.2).
bool IsSerializable(const ModuleContext& module, Type type);

void RequireSerializable(ModuleContext& module, Type type,
                         const Generics& generics, Span span);

}  // namespace dawn::check
