// The part of a plan that says how to run the C compiler. The emitter's units
// and the folder for them are known only later, so they are parameters.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/stream/stream.h"
#include "passes/lib/c/compiler_command.h"
#include "passes/lib/os/process.h"

namespace dawn {

// A C file with the stubs of `extern c`.
struct CStub {
  // Compiles it against the prototypes in that header.
  Command CheckedArguments(const std::string& header) const;

  std::string path;
  // Its path and flags, with none that says what to make of it.
  Command arguments;
  // Those of them that find its headers.
  Command header_flags;
};

// A library that a package names under `[native]`.
struct CLibrary {
  std::string package;
  std::string name;
  // Whether the name is for pkg-config, and not for `-l`.
  bool is_configured = false;
};

struct CStubs {
  // The packages' libraries, and then those of the compiler's own command.
  Command LinkInputs() const;

  CompilerCommand command;
  std::vector<CStub> files;
  std::vector<CLibrary> libraries;
  // What the linker is told of them.
  Command library_flags;
};

struct CBuild {
  const CompilerCommand& command() const { return stubs.command; }
  // Compiles the unit `name` in `folder`, with one of the two sets of flags.
  Command UnitArguments(const Command& flags, const std::string& folder,
                        const std::string& name) const;

  CStubs stubs;
  // Whether the emitter's units are objects already.
  bool has_objects = false;
  // For the emitter's units.
  Command program_flags;
  // What the program needs besides its own code, with the flags for that.
  std::vector<ArtifactFile> support;
  Command support_flags;
  // They follow the objects.
  Command libraries;
  // Whether objects name their sources.
  bool has_debug_info = false;
  // Whether CC chose the compiler, which may then link anything.
  bool is_users_compiler = false;
};

// The names of the files that are C, or its prototypes, as an extended regular
// expression.
inline constexpr char kUnitName[] = "[A-Za-z0-9_.-]+[.]c|prototypes[.]h";
bool AreCUnits(const std::vector<ArtifactFile>& files);

// The paths of the C runtime's installed files, sorted.
absl::StatusOr<std::vector<std::string>> RuntimeFiles();

}  // namespace dawn
