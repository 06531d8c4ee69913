// A declaration may not mention anything less visible than itself (spec 3.3).
#pragma once

#include <span>

#include "passes/check/declare/module_context.h"

namespace dawn::check {

// `impls` are the written ones.
void CheckSurface(ModuleContext& module, std::span<const Impl* const> impls);

}  // namespace dawn::check
