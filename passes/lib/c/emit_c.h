// Core to C. It only prints: every decision about meaning is already made.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/core.h"
#include "passes/lib/c/debug_info.h"

namespace dawn {

// Translation units that can be compiled in parallel. A unit's text depends
// only on its own functions, so that its object file can be cached.
std::vector<ArtifactFile> EmitUnits(const CoreModule& program,
                                    const DebugInfo* debug = nullptr);

// One file that needs only a C compiler and libc.
absl::StatusOr<ArtifactFile> EmitStandalone(const CoreModule& program,
                                            const std::string& runtime_folder,
                                            const DebugInfo* debug = nullptr);

}  // namespace dawn
