#include "ir-schema/base/status.h"
#include "passes/emit-jvm/emit_jvm.h"
#include "passes/lib/runner/pass.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  return WithProgram(io, [&](const CoreModule& program) -> absl::Status {
    if (std::optional<std::string> runtime =
            io.command_line().Get("--runtime")) {
      ASSIGN_OR_RETURN(
          ArtifactFile jar,
          EmitJar(program, *runtime, io.command_line().GetAll("--class-path")));
      io.Write(Encode(jar));
    } else {
      for (const ArtifactFile& file : EmitClasses(program))
        io.Write(Encode(file));
    }
    return absl::OkStatus();
  });
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kEmitJvm,
       "Writes the program as class files for JDK 17 and newer.",
       {{"--runtime", "JAR",
         "write one jar instead, with this runtime inside it"},
        {"--class-path", "PATH",
         "an entry for its manifest; may be repeated"}}},
      argc, argv, dawn::Run);
}
