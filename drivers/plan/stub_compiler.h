// What the driver asks a C compiler about the stubs of `extern c`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "drivers/plan/c_build.h"

namespace dawn {

// The stub as the compiler finds it now: with the text and path of each file
// that it depends on, and the compiler's own macros. A list of dependencies
// from an earlier build would not show a header that now hides another.
// Nothing when that text does not decide the object, or cannot be had.
std::optional<std::string> PreprocessStub(const Command& compiler,
                                          const CStub& stub);

// The stub's headers, and what it has the assembler read.
std::vector<std::string> FilesReadFor(const Command& compiler,
                                      const CStub& stub);

// For `emitc`, whose user compiles the stubs. Fails for one that disagrees with
// its prototype in `program`.
absl::Status CheckStubsAgainst(const std::string& program, const CStubs& stubs);

}  // namespace dawn
