// What a program may not reach on wasm.
#pragma once

#include <vector>

#include "ir-schema/base/diagnostic.h"
#include "ir-schema/core/core.h"

namespace dawn {

// Adds an error for each function of std through which the program reaches a
// primitive that WASI cannot serve. The program's functions must be in the
// order in which a search from the entry found them.
void RefuseWhatWasiLacks(const CoreModule& program,
                         std::vector<Diagnostic>& diagnostics);

}  // namespace dawn
