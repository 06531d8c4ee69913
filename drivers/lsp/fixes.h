// Quick fixes: a missing import, an unused one, and missing arms.
#pragma once

#include <string>
#include <vector>

#include "drivers/lsp/workspace.h"

namespace dawn {

struct Fix {
  std::string title;
  Diagnostic error;
  Edit edit;
};

// For the errors on the lines from `first_line` to `last_line`, counted from 1.
std::vector<Fix> FixesOn(const Module& module, int first_line, int last_line);

}  // namespace dawn
