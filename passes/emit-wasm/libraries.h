// Packages whose C libraries do not exist for WASI.
#pragma once

#include <vector>

#include "ir-schema/core/core.h"
#include "passes/emit-wasm/wasm_compiler.h"

namespace dawn {

// Takes their stubs and libraries out of the options. Gives an error for each
// of them that the program calls into.
std::vector<Diagnostic> LeaveOutPackages(
    const std::vector<WasmLibrary>& missing, const CoreModule& program,
    WasmOptions& options);

}  // namespace dawn
