// What a program is compiled to. The pipeline's table gives the passes that
// lead to a target's emitter, so a target says only what is its own.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "drivers/plan/plan.h"
#include "drivers/targets/inputs.h"
#include "drivers/targets/options.h"

namespace dawn {

struct Target {
  Stage emitter;
  // Whether it has `use java` in place of C's stubs.
  bool has_java = false;

  // What follows the program's name, in an output that the user did not name.
  const char* (*suffix)(const BuildOptions&);
  Command (*emitter_arguments)(const BuildOptions&, const Inputs&);
  // What makes the output of the emitter's stream.
  absl::StatusOr<std::vector<Action>> (*actions)(const BuildOptions&,
                                                 const Inputs&);
  // Replaces this process with the program if it can, or else gives its exit
  // code. The command starts with the program's name. Null for a target that
  // cannot be run.
  absl::StatusOr<int> (*run)(const std::vector<ArtifactFile>&,
                             const BuildOptions&, const Inputs&,
                             const Command&) = nullptr;
};

// Whether this machine can run what `emit-x64` writes.
#ifdef __x86_64__
inline constexpr bool kRunsX64 = true;
#else
inline constexpr bool kRunsX64 = false;
#endif

// An executable, through C.
extern const Target kNativeTarget;
// The same with no C compiler: machine code from `emit-x64`.
extern const Target kQuickTarget;
// The program and its runtime as one file of C.
extern const Target kCSourceTarget;
// A jar, or what GraalVM makes of it.
extern const Target kJvmTarget;
// A WASI module, which node runs.
extern const Target kWasmTarget;
// The GPU kernel that a function records.
extern const Target kTileTarget;

// The stubs, as CC is to compile them, and the libraries that they call.
absl::StatusOr<CStubs> StubsFor(const BuildOptions& options,
                                const Inputs& given);

// Holds the name of a kernel's output to `--gpu-name`.
absl::Status CheckKernelOutput(const BuildOptions& options);

}  // namespace dawn
