// What the driver asks a C compiler about the stubs of `extern c`.
#pragma once

#include <string>
#include <vector>

#include "drivers/plan/backend.h"
#include "passes/lib/c/compiler_command.h"

namespace dawn {

// From CC, and from DAWN_WASM_CC.
CompilerCommand NativeCompiler();
CompilerCommand WasmCompiler();

// The flag for the level of optimisation.
std::string LevelFlag(const BuildOptions& options);

// The stub's path and flags, with none that says what to make of it.
Command StubArguments(const Stub& stub, const BuildOptions& options);

// The stub as the compiler finds it now: with the text and path of each file
// that it depends on, and the compiler's own macros. A list of dependencies
// from an earlier build would not show a header that now hides another.
// Nothing when that text does not decide the object, or cannot be had.
std::optional<std::string> PreprocessStub(const Stub& stub,
                                          const BuildOptions& options);

// The stub's headers, and what it has the assembler read.
std::vector<std::string> FilesReadFor(const Stub& stub,
                                      const BuildOptions& options,
                                      bool is_for_wasm);

// For `emitc`, whose user compiles the stubs. Fails for one that disagrees with
// its prototype in `program`.
absl::Status CheckStubsAgainst(const std::string& program,
                               const BuildOptions& options);

}  // namespace dawn
