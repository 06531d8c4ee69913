// The functions that completion offers after a value and a dot.
#pragma once

#include <vector>

#include "drivers/lsp/completion.h"
#include "drivers/lsp/cursor.h"

namespace dawn {

// Those that take `receiver` first, the likeliest first: from the scope, from
// the module of its type, and from the imported modules. `mended` is the unit's
// module as it was probed at the cursor. No edit comes before `start`.
std::vector<Suggestion> DotCallsOn(const Unit& unit, const Module& mended,
                                   const Cursor& cursor,
                                   const SyntaxNode& receiver, int start);

}  // namespace dawn
