#include "passes/emit-x64/emit_x64.h"
#include "passes/lib/c/stubs.h"
#include "passes/lib/runner/pass.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  return WithProgram(io, [&](CoreModule& program) {
    std::optional<std::string> prototypes = StubPrototypes(program);
    io.Write(Encode(
        ArtifactFile{"program.o", EmitObject(program, io.input_stage())}));
    if (prototypes)
      io.Write(Encode(ArtifactFile{kPrototypesName, *prototypes}));
    return absl::OkStatus();
  });
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kEmitX64,
       "Writes the program as an ELF object, to be linked with libruntime.a."},
      argc, argv, dawn::Run);
}
