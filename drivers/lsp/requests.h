// The answers to an editor's questions about code.
#pragma once

#include <string>

#include "drivers/base/json.h"
#include "drivers/lsp/workspace.h"

namespace dawn {

// What the editor says that it can do.
struct Client {
  bool takes_snippets = false;
  bool watches_files = false;
};

Json ServerCapabilities();

// Fails with `unimplemented` for a method that there is not, with an invalid
// argument for bad parameters, and otherwise with what to tell the user.
absl::StatusOr<Json> Answer(Workspace& workspace, const Client& client,
                            const std::string& method, const Json& params);

}  // namespace dawn
