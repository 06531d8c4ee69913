// Represented Core to C. It only prints: every decision about meaning is
// already made.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/core/core.h"
#include "ir-schema/stream/stream.h"
#include "passes/lib/c/debug_info.h"

namespace dawn {

// Translation units that can be compiled in parallel. A unit's text depends
// only on its own functions, so that its object file can be cached. If the
// program calls stubs, their prototypes come last. One that offers jobs needs
// a runtime with threads, which is its unit dawn-runtime.c.
std::vector<ArtifactFile> EmitUnits(const CoreModule& program,
                                    const DebugInfo* debug = nullptr);

// When a program for wasm is cut into units.
enum class WasmCut { kNever, kIfLarge, kFinely };

// The texts of such units for wasm.
std::vector<std::string> EmitWasmUnits(const CoreModule& program, WasmCut cut);

// All of the runtime as one unit, which includes only libc's.
absl::StatusOr<std::string> JoinRuntime(const std::string& runtime_folder,
                                        bool calls_c);

// One file that needs only a C compiler and libc.
absl::StatusOr<ArtifactFile> EmitStandalone(const CoreModule& program,
                                            const std::string& runtime_folder,
                                            const DebugInfo* debug = nullptr);

}  // namespace dawn
