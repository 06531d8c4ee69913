// From C to a WASI module, with clang.
#pragma once

#include <string>
#include <vector>

#include "passes/lib/c/compiler_command.h"
#include "passes/lib/cache/cache.h"

namespace dawn {

struct WasmOptions {
  CompilerCommand command;
  std::string runtime_folder;
  std::vector<std::string> stubs;
  // For each stub.
  std::vector<std::string> include_folders;
  // Never -O0, which would keep every local on the small stack in memory.
  std::string optimization;
  bool is_reactor = false;
};

struct WasmSources {
  std::vector<std::string> units;
  std::string runtime;
  // The header that stubs are compiled against.
  std::string prototypes;
};

// Gives the module's bytes, which are the same with a cache and with none.
absl::StatusOr<std::string> CompileToWasm(const WasmSources& sources,
                                          const WasmOptions& options,
                                          const Cache* cache);

}  // namespace dawn
