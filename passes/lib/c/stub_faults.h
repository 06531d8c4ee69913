// Finds the stub of `extern c` that made the C compiler fail. It tries the
// compiler on altered inputs, and goes by success alone, as each compiler words
// its errors in its own way and in the user's language.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"

namespace dawn {

// Runs the command that failed once more with this C, and says if it succeeds.
using Trial = absl::FunctionRef<bool(const std::string& c_text)>;

// For a stub file that does not compile against the header `prototypes`. The
// trial compiles it against another. Gives a line about the stub that has the
// wrong signature, or the empty string if the cause is something else.
std::string MistypedStub(const std::string& prototypes, Trial compiles_with);

// For a program, given as C, that does not link. The trial links it with one
// more unit. Gives the error for a stub that nothing defines, or the empty
// string if the cause is something else.
std::string MissingStub(const std::string& program, Trial links_with);

}  // namespace dawn
