#include "passes/lib/c/emit_c.h"
#include "passes/lib/pass.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  return WithProgram(io, [&](const CoreModule& program) -> absl::Status {
    if (std::optional<std::string> runtime =
            io.command_line().Get("--runtime")) {
      ASSIGN_OR_RETURN(ArtifactFile file, EmitStandalone(program, *runtime));
      io.Write(Encode(file));
    } else {
      for (const ArtifactFile& unit : EmitUnits(program))
        io.Write(Encode(unit));
    }
    return absl::OkStatus();
  });
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kEmitC,
       "Prints the program as C11, in units that include the runtime's dawn.h.",
       {{"--runtime", "DIR",
         "print one file instead, with the runtime in DIR inside it"}}},
      argc, argv, dawn::Run);
}
