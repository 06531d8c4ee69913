// Written types, effect rows and generic parameters (spec 2, 6.1, 6.3).
#pragma once

#include <cstddef>

#include "passes/check/declare/module_context.h"
#include "passes/check/declare/own_types.h"

namespace dawn::check {

// The generic parameters that a written type may name.
struct TypeScope {
  Generics* generics;
  // In a signature, an effect variable is declared by being written.
  bool introduces_effects = false;
  // A record, sum or opaque type has nowhere to keep a row, so its effect
  // parameters all mean `!io` (spec 6.3).
  bool effects_mean_io = false;
};

// A written type. After a diagnostic it is the error type, or has that in it.
Type ResolveType(ModuleContext& module, const SyntaxNode& node,
                 TypeScope scope);

// Also allows `Never`.
Type ResolveResult(ModuleContext& module, const SyntaxNode& node,
                   TypeScope scope);

// Finds what an alias or an opaque type stands for, if that is still to do. A
// cycle is reported at `use`.
void ResolveTarget(ModuleContext& module, OwnType& type, Span use);

Row ResolveRow(ModuleContext& module, const SyntaxNode& node, TypeScope scope);

// Null after a diagnostic.
const Effect* ResolveEffect(ModuleContext& module, const SyntaxNode& name);

// Reads a GENERICS node. A type's or a trait's parameters allow no bounds.
Generics ResolveGenerics(ModuleContext& module, const SyntaxNode& node,
                         bool allows_bounds);

const Trait* ResolveTrait(ModuleContext& module, const SyntaxNode& name);

// Each associated type and effect of the trait becomes one more parameter.
void AddBound(Generics& generics, int parameter, const Trait& trait);

// Reports more parameters than a function value can have.
void CheckValueArity(ModuleContext& module, size_t count, Span span);

}  // namespace dawn::check
