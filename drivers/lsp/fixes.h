// Quick fixes: a missing import, an unused one, and missing arms. Each is
// tried on the analysis before it is offered.
#pragma once

#include <string>
#include <vector>

#include "drivers/lsp/edit.h"
#include "drivers/lsp/workspace.h"

namespace dawn {

struct Fix {
  std::string title;
  Diagnostic error;
  Edits edits;
};

// For the errors on the lines from `first_line` to `last_line`, counted from 1.
// No unit outlives this.
std::vector<Fix> FixesOn(Workspace& workspace, const Document& document,
                         int first_line, int last_line);

}  // namespace dawn
