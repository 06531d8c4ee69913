#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <vector>

#include "passes/lib/os/process_main.h"
#include "passes/lib/runner/pass.h"
#include "passes/optimize/optimize.h"
#include "passes/optimize/step_flags.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  const CommandLine& line = io.command_line();
  OptimizeOptions options{.for_size = line.Has("--size"),
                          .keeps_calls = line.Has("--keep-calls"),
                          .traces_calls = line.Has("--trace-calls")};
  ASSIGN_OR_RETURN(options.controls, ParseStepFlags(line));
  RETURN_IF_ERROR(WithProgram(io, [&](CoreModule& program) {
    if (absl::Status fault = Optimize(program, options); !fault.ok())
      FailInternally(fault.message());
    io.WriteProgram(program);
    return absl::OkStatus();
  }));
  if (options.controls.log != nullptr && std::fclose(options.controls.log) != 0)
    return Failure("cannot write the log of steps: ", std::strerror(errno));
  return absl::OkStatus();
}

int Main(int argc, char** argv) {
  if (std::count(argv + 1, argv + argc,
                 absl::string_view(kListStepsFlag.name)) > 0) {
    std::fputs(ListSteps().c_str(), stdout);
    return kExitOk;
  }
  std::vector<Flag> flags = {
      {"--size", nullptr, "keep the program small"},
      {"--keep-calls", nullptr,
       "inline only std's functions, so that a stack shows all others"},
      {"--trace-calls", nullptr,
       "note each inlined call, for the backtraces of `emit-x64`"}};
  for (const Flag& flag : StepFlags()) flags.push_back(flag);
  return RunPass(
      {Stage::kOptimize,
       "Inlines, folds, clones on known closures, and unboxes.", flags},
      argc, argv, Run);
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) { return dawn::Main(argc, argv); }
