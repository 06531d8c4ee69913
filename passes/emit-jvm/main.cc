#include "absl/strings/numbers.h"
#include "ir-schema/base/status.h"
#include "ir-schema/parts/parts.h"
#include "passes/emit-jvm/emit_jvm.h"
#include "passes/lib/runner/pass.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  return WithProgram(io, [&](const CoreModule& program) -> absl::Status {
    int part = 0;
    if (!absl::SimpleAtoi(io.command_line().Get("--part").value_or("0"),
                          &part) ||
        part < 0 || part > kMostParts ||
        (part != 0) != program.FindMain()->attributes.is_part)
      return Failure(
          "a part, and no other program, needs `--part` with its number");
    if (std::optional<std::string> runtime =
            io.command_line().Get("--runtime")) {
      ASSIGN_OR_RETURN(ArtifactFile jar,
                       EmitJar(program, *runtime,
                               io.command_line().GetAll("--class-path"), part));
      io.Write(Encode(jar));
    } else {
      for (const ArtifactFile& file : EmitClasses(program, part))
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
        {"--part", "NUMBER", "the number that `partition` gave this part"},
        {"--class-path", "PATH",
         "an entry for its manifest; may be repeated"}}},
      argc, argv, dawn::Run);
}
