// Rewrites a module's `use` lines: merged, sorted, and without what is unused.
// Lines that no blank line or declaration parts are a group, and are sorted
// among themselves. A comment moves with its line or name, and outlives it.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "drivers/analysis/module.h"

namespace dawn {

// Takes a `use`, and one of its items or else the `use` again.
using ImportTest =
    absl::FunctionRef<bool(const SyntaxNode& use, const SyntaxNode& item)>;

// The module's whole text, which is unchanged if a doc comment would come to
// belong to something else. Nothing before the offset `start` changes.
std::string WithTidyUses(const Module& module, int start, ImportTest is_unused);

}  // namespace dawn
