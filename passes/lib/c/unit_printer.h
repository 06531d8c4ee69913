// Prints functions as one translation unit.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/core.h"
#include "passes/lib/c/debug_info.h"

namespace dawn {

enum class CTarget { kNative, kWasm, kWasmInUnits };

// Functions not in `shared` are static. The unit that has the program's entry
// gets C's `main`.
std::string PrintUnit(const CoreModule& program,
                      const std::vector<const Function*>& functions,
                      const absl::flat_hash_set<Symbol>& shared,
                      const DebugInfo* debug,
                      CTarget target = CTarget::kNative);

}  // namespace dawn
