#include "ir-schema/core_codec.h"
#include "passes/lib/pass.h"
#include "passes/optimize/optimize.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  return WithProgram(io, [&](CoreModule& program) {
    Optimize(program, io.command_line().Has("--size"));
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
       {{"--size", nullptr, "keep the program small"}}},
      argc, argv, dawn::Run);
}
