// From C to a WASI module, with clang.
#pragma once

#include <string>
#include <vector>

#include "passes/lib/c/compiler_command.h"
#include "passes/lib/cache/cache.h"

namespace dawn {

struct WasmStub {
  std::string path;
  std::string package;
  std::vector<std::string> include_folders;
};

struct WasmLibrary {
  // The one that needs it.
  std::string package;
  std::string name;
  // False for one that is this machine's by its nature.
  bool may_exist = true;
};

struct WasmOptions {
  CompilerCommand command;
  std::string runtime_folder;
  std::vector<WasmStub> stubs;
  std::vector<WasmLibrary> libraries;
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

// Those of the options' libraries that the compiler does not have for WASI.
absl::StatusOr<std::vector<WasmLibrary>> MissingLibraries(
    const WasmOptions& options);

// Gives the module's bytes, which are the same with a cache and with none.
absl::StatusOr<std::string> CompileToWasm(const WasmSources& sources,
                                          const WasmOptions& options,
                                          const Cache* cache);

}  // namespace dawn
