// Quick fixes: a missing import, an unused one, missing arms, and a missing
// effect. Each is tried on the analysis before it is offered.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "drivers/lsp/edit.h"
#include "drivers/lsp/workspace.h"

namespace dawn {

struct Fix {
  std::string title;
  Diagnostic error;
  Edits edits;
  // The `use` that it adds, if that is all that it does.
  std::string use_line;
};

// For the errors on the lines from `first_line` to `last_line`, counted from 1.
// No unit outlives this.
std::vector<Fix> FixesOn(Workspace& workspace, const Document& document,
                         int first_line, int last_line);

// Each `use` that is the only one to mend some error. No unit outlives this.
std::set<std::string> SureImports(Workspace& workspace,
                                  const Document& document);

}  // namespace dawn
