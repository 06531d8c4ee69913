// Where a program is entered: `main`, and each `test` (spec 3.4).
#pragma once

#include "passes/check/declare/module_context.h"

namespace dawn::check {

// Queues each test's body. Its signature's `doc` is its title.
void DeclareTests(ModuleContext& module);

// Reports a signature that `main` cannot have.
void CheckMain(ModuleContext& module, const SyntaxNode& name,
               const Signature& main);

}  // namespace dawn::check
