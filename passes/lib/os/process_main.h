// How every executable of the toolchain starts, and how it reports a fault of
// its own.
#pragma once

#include <functional>
#include <string>

#include "ir-schema/base/diagnostic.h"
#include "ir-schema/base/status.h"

namespace dawn {

enum ExitCode {
  kExitOk = 0,
  kExitProgramError = 1,
  kExitMisuse = 2,
  kExitInternalError = 70
};

// Runs `body` on a stack that is deep enough for any tree within the parser's
// limits. A crash in it becomes an internal error that names `tool`.
int RunOnLargeStack(const char* tool, const std::function<int()>& body);

// Notes the function being worked on, for the message of an internal error.
void NotePosition(const Location& location);

[[noreturn]] void FailInternally(absl::string_view what);

}  // namespace dawn
