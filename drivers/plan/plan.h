// A build, as a value: the passes to pipe together, and what to do with the
// stream that the last one writes. Every decision has been taken by then.
// run_plan.h carries a plan out, and print_plan.h writes it as a shell script.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "drivers/plan/c_build.h"
#include "ir-schema/pipeline/pipeline.h"
#include "passes/lib/os/process.h"

namespace dawn {

// One process of the pipe.
struct Step {
  bool is_foreign() const { return !program.empty(); }
  // The pass's name, or the user's program.
  std::string Name() const {
    return is_foreign() ? program : InfoOf(stage).name;
  }
  Command AsCommand() const;

  // That of its output.
  Stage stage;
  Command arguments;
  // Not empty when it is the user's own.
  std::string program;
  // Whether its output is also printed as text, on stderr.
  bool is_dumped = false;
};

// Makes the folder, and those above it.
struct MakeFolder {
  std::string path;
};

// Writes the stream itself: to a file, or with `-` to stdout. With no output,
// it prints `ok`.
struct SaveIr {
  std::string output;
};

// Writes the emitter's one file as the output, or its several into it.
struct SaveFiles {
  std::string output;
};

// Writes the emitter's one file of C, or with `-` prints it. The user compiles
// the stubs, so they are only held to their prototypes.
struct SaveC {
  CStubs stubs;
  std::string output;
};

// Compiles the emitter's C into an executable. A user's emitter may write other
// files, and then this is `SaveFiles`.
struct CompileC {
  CBuild build;
  std::string output;
};

// Hands the emitter's jar to GraalVM.
struct CompileJar {
  std::vector<std::string> class_path;
  std::string output;
};

struct CopyFile {
  std::string source;
  std::string output;
};

using Action = std::variant<MakeFolder, SaveIr, SaveFiles, SaveC, CompileC,
                            CompileJar, CopyFile>;

struct Plan {
  // The same passes, with the files that `java-index` wrote given to `check`.
  std::vector<Step> PassesWith(
      const std::vector<std::string>& java_indexes) const;

  // A file of IR for the first pass. Empty when that pass is `load`.
  std::string input;
  std::vector<Step> passes;
  // If a module has a `use java`, the JDK and these are indexed for `check`.
  // Nothing when the passes have all the indexes that they are to get.
  std::optional<std::vector<std::string>> class_path;
  // In order. None when the stream is only checked for errors, or is run.
  std::vector<Action> actions;

  // Whether the passes from `link` on run for each part, as in run_parts.h.
  // With no size, that is left to `partition`.
  bool is_in_parts = false;
  std::string part_size;

  // The paths in diagnostics start there.
  std::string project_folder;
  bool time_passes = false;
  // The file or folder whose modules are kept between builds. Empty for none.
  std::string cached_target;
};

}  // namespace dawn
