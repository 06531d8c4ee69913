// A C compiler as the user names it, such as `CC="ccache gcc -O3 -lz"`.
#pragma once

#include <string>
#include <vector>

#include "passes/lib/os/process.h"

namespace dawn {

// Older sysroots have only the second name.
inline constexpr const char* kWasmTriples[] = {"wasm32-wasip1", "wasm32-wasi"};

struct CompilerCommand {
  // `usual` stands in for an empty setting.
  static CompilerCommand In(const std::string& setting, const char* usual);

  // The whole setting, for a message.
  std::string Shown() const;
  // The files and programs that its words name.
  std::vector<std::string> NamedFiles() const;

  // What every run starts with.
  Command compiler;
  // Libraries, objects and the linker's flags. They go after the program's
  // objects, as a linker takes from a library only what is missing so far.
  Command link_inputs;
};

}  // namespace dawn
