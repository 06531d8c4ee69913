#include "passes/lib/c/emit_c.h"
#include "passes/lib/native/represent.h"
#include "passes/lib/runner/pass.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  return WithProgram(io, [&](CoreModule& program) -> absl::Status {
    EnsureRepresented(program, io.input_stage());
    std::unique_ptr<DebugInfo> debug;
    if (std::optional<std::string> folder = io.command_line().Get("--debug"))
      debug = std::make_unique<DebugInfo>(
          program, *folder, io.command_line().Get("--std").value_or("std"),
          io.command_line().Get("--gdb-script").value_or(""));
    if (std::optional<std::string> runtime =
            io.command_line().Get("--runtime")) {
      ASSIGN_OR_RETURN(ArtifactFile file,
                       EmitStandalone(program, *runtime, debug.get()));
      io.Write(Encode(file));
    } else {
      for (const ArtifactFile& unit : EmitUnits(program, debug.get()))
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
         "print one file instead, with the runtime in DIR inside it"},
        {"--debug", "DIR",
         "give functions Dawn's names and lines, for the project in DIR"},
        {"--std", "DIR", "with --debug: where std's sources are"},
        {"--gdb-script", "FILE",
         "with --debug: the printers that gdb is to load"}}},
      argc, argv, dawn::Run);
}
