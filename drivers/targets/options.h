// What a command asks of a build, once its flags and the environment are read.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir-schema/pipeline/pipeline.h"
#include "passes/lib/base/command_line.h"

namespace dawn {

struct Target;

// How far a command compiles.
enum class Goal { kCheck, kProgram, kTests };

// `-O0`, `-O1`, `-O2` and `-Os`.
enum class Level { kNone, kQuick, kFull, kSize };

// A pass of the user's.
struct Insertion {
  Stage after;
  std::string program;
};

struct BuildOptions {
  // The project's passes that the build runs, in order.
  std::vector<Stage> Passes() const;

  const Target* target = nullptr;
  Goal goal = Goal::kProgram;
  Level level = Level::kFull;
  bool debug = false;
  // Whether a debugger is to see the variables too, which costs speed.
  bool keeps_variables = false;
  // Whether the wait for the build counts for more than the program's speed. A
  // large program is then compiled in parts, of that size if one is given.
  bool is_quick = false;
  std::optional<std::string> part_size;
  // Where the target's product goes. Empty when it is only to be run.
  std::string output;

  // What is compiled. Those that are not given are left to the passes.
  std::optional<std::string> edition;
  // Empty for the std that was compiled with the toolchain.
  std::string std_sources;
  bool tests_std = false;
  bool only_closure = false;
  std::optional<std::string> comptime_fuel;
  std::optional<std::string> test_filter;
  // The name of the package whose code counts its own runs.
  std::optional<std::string> covered_package;

  // Looking between the passes, and adding to them.
  std::optional<Stage> stop_after;
  // With `stop_after`: a file, or `-`. Empty when the IR is not wanted.
  std::string ir_output;
  std::vector<Stage> dump_after;
  std::vector<Insertion> insertions;
  // Not empty when the user's program takes the emitter's place.
  std::string emitter;
  bool time_passes = false;

  // The JVM's. The class path holds absolute paths of jars and folders.
  std::vector<std::string> class_path;
  bool native_image = false;
  // WebAssembly's. A tool that is empty is the usual one.
  bool reactor = false;
  // Whether it is built again after each edit, so that its C comes in small
  // units.
  bool is_edited = false;
  std::string wasm_compiler;
  // A kernel's: `MODULE.FN`, the architecture of a cubin, and NVIDIA's tools.
  std::string kernel;
  std::string gpu_name;
  std::string tileiras;
  std::string nvcc;
};

// That of a flag such as `-O2`.
std::optional<Level> LevelNamed(absl::string_view flag);
// That of the last such flag.
std::optional<Level> LevelIn(const CommandLine& line);

// The level when no flag gives one.
Level DefaultLevel(const BuildOptions& options);

// The pass called `name`, which the value of `flag` gave.
absl::StatusOr<Stage> FindPass(std::span<const Stage> passes,
                               absl::string_view flag, const std::string& name);

// A bare name is a file here if there is one, and otherwise is looked for on
// PATH.
absl::StatusOr<std::string> FindUsersProgram(const std::string& name);

inline constexpr Flag kInsertFlag{
    "--insert-after", "PASS=PATH",
    "run that program on the pass's output; may be repeated"};
absl::StatusOr<std::vector<Insertion>> InsertionsIn(
    const CommandLine& line, std::span<const Stage> passes);

}  // namespace dawn
