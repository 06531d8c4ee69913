// The edits that might mend an effect that is performed but not declared.
#pragma once

#include <vector>

#include "drivers/lsp/remedies.h"

namespace dawn {

// First that of declaring it, and then that of handling it.
std::vector<Remedy> EffectRemedies(const Unit& unit, const Diagnostic& error,
                                   int start);

}  // namespace dawn
