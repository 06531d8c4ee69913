// Declares the impls that nobody writes: `derive`, and the structural Eq and
// Hash of every type that can have them (spec 3.5). `traits` writes the bodies.
#pragma once

#include <span>

#include "passes/check/declare/module_context.h"

namespace dawn::check {

// Reports a written `Eq` with no `Hash`, and the reverse.
void CheckEqHashPairs(ModuleContext& module,
                      std::span<const Impl* const> impls);

// Runs after the written impls are declared.
void DeriveImpls(ModuleContext& module);

}  // namespace dawn::check
