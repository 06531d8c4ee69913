#include "ir-schema/core/core_codec.h"
#include "passes/lib/runner/pass.h"
#include "passes/optimize/optimize.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  return WithProgram(io, [&](CoreModule& program) {
    Optimize(program, {.for_size = io.command_line().Has("--size"),
                       .keeps_calls = io.command_line().Has("--keep-calls")});
    io.Write(Encode(program));
    return absl::OkStatus();
  });
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kOptimize,
       "Inlines, folds, clones on known closures, and unboxes.",
       {{"--size", nullptr, "keep the program small"},
        {"--keep-calls", nullptr,
         "inline only std's functions, so that a stack shows all others"}}},
      argc, argv, dawn::Run);
}
