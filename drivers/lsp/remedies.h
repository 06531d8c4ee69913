// The edits that might mend an error. Nothing here knows that they do.
#pragma once

#include <string>
#include <vector>

#include "drivers/lsp/edit.h"
#include "drivers/lsp/workspace.h"

namespace dawn {

struct Remedy {
  std::string title;
  // Ways to write it, the neatest first.
  std::vector<Edits> forms;
  // The `use` that it adds, if that is all that it does.
  std::string use_line;
};

// No edit comes before the offset `start`, where a byte order mark ends.
std::vector<Remedy> RemediesFor(const Unit& unit, const Diagnostic& error,
                                int start);

inline bool HasCode(const Diagnostic& error, Code code) {
  return error.code == MakeDiagnostic(code, {}, "").code;
}

}  // namespace dawn
