// Finds the function that `--kernel` names.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "ir-schema/base/diagnostic.h"
#include "passes/lib/typed/declarations.h"

namespace dawn {

// The functions that `--kernel` may name, as it names them.
std::vector<std::string> KernelsIn(const Interface& module);

// `name` is `MODULE.FN`, in the program's own package. Gives the function if it
// is a pure `fn() -> TileProg`.
std::variant<Symbol, Diagnostic> FindKernel(const Declarations& declarations,
                                            const std::string& name);

}  // namespace dawn
