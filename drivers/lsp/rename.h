// Renaming: all of a name's mentions, or none.
#pragma once

#include <string>
#include <vector>

#include "drivers/lsp/edit.h"
#include "drivers/lsp/workspace.h"

namespace dawn {

// The name at `offset`. Fails, with the reason, if it cannot be renamed.
absl::StatusOr<Mention> FindRenamed(const Unit& unit, int offset);

struct BufferEdits {
  std::string uri;
  // That the spans are of.
  std::string text;
  Edits edits;
};

// Fails if the new name would clash with another or capture one, or if an error
// may hide a mention. The unit does not outlive this.
absl::StatusOr<std::vector<BufferEdits>> Rename(Workspace& workspace,
                                                const Unit& unit, int offset,
                                                const std::string& name);

}  // namespace dawn
