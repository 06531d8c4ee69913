// `trait` and `impl` (spec 3.5).
#pragma once

#include <vector>

#include "ir-schema/syntax/views.h"
#include "passes/check/declare/module_context.h"

namespace dawn::check {

// Only its name and those of its associated members. Null when it is refused.
Trait* DeclareTrait(ModuleContext& module, const TraitSyntax& node);

void DeclareMethods(ModuleContext& module, const TraitSyntax& node,
                    Trait& trait);

// Declares each `impl` with its methods, and gives those that are sound.
std::vector<const Impl*> DeclareImpls(ModuleContext& module);

// The signature that `impl` must give a trait's method.
Signature MethodSignature(const ModuleContext& module, const Impl& impl,
                          Symbol method);

}  // namespace dawn::check
