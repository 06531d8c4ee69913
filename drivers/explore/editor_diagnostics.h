// What the language server says of the page's program.
#pragma once

#include "drivers/base/json.h"
#include "drivers/explore/edited_program.h"

namespace dawn {

// The protocol's diagnostics, each with its `file` added. That is a name among
// the program's own files, or else a path.
Json DiagnosticsOf(const Session& session, const EditedProgram& program);

}  // namespace dawn
