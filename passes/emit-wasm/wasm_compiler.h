// From C to a WASI module, with clang.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/stream.h"
#include "passes/lib/process.h"

namespace dawn {

struct WasmOptions {
  Command compiler;
  std::string runtime_folder;
  std::vector<std::string> stubs;
  // For each stub.
  std::vector<std::string> include_folders;
  // Never -O0, which would keep every local on the small stack in memory.
  std::string optimization;
  bool is_reactor = false;
};

// `source` holds the program and the runtime. Gives the module's bytes.
absl::StatusOr<std::string> CompileToWasm(const ArtifactFile& source,
                                          const WasmOptions& options);

}  // namespace dawn
