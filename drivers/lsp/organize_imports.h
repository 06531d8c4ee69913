// One edit that tidies all of a module's imports.
#pragma once

#include <optional>

#include "drivers/lsp/edit.h"
#include "drivers/lsp/workspace.h"

namespace dawn {

// Adds each import that is the only one to mend an error, removes the unused,
// and merges and sorts the rest. Nothing when they are tidy. No unit outlives
// this.
std::optional<Edit> OrganizeImports(Workspace& workspace,
                                    const Document& document);

}  // namespace dawn
