#include "passes/lib/pass.h"
#include "passes/load/loader.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  const CommandLine& line = io.command_line();
  std::optional<Edition> edition =
      EditionNamed(line.Get("--edition").value_or("0.98"));
  if (!edition) return Failure("the editions are 0.67, 0.98 and 0.102");
  if (line.operands().size() > 1 ||
      (line.operands().empty() && !line.Has("--std")))
    return Failure("it takes one target, or `--std` alone");
  ASSIGN_OR_RETURN(
      LoadedProgram program,
      Load({line.operands().empty() ? "" : line.operands()[0],
            line.Get("--std").value_or(""), *edition, line.Has("--closure"),
            line.Has("--std-tests"), line.Get("--packages").value_or(""),
            line.Get("--shipped").value_or(""), line.GetAll("--also")}));
  for (const Diagnostic& diagnostic : program.diagnostics)
    io.Report(diagnostic);
  for (const Source& source : program.sources) io.Write(Encode(source));
  return absl::OkStatus();
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kLoad,
       "Finds and reads the modules of a .dawn file or a project's folder.",
       {{"--edition", "EDITION", "for the packages that state none"},
        {"--closure", nullptr, "load only what the entry imports"},
        {"--std", "DIR",
         "also load std from source; alone if there is no target"},
        {"--packages", "DIR", "unpacked archives, each in d1-<hash>"},
        {"--shipped", "DIR", "the packages that ship with the toolchain"},
        {"--also", "MODULE",
         "also load `path` or `package:path`; may be repeated"},
        {"--std-tests", nullptr, "also load std's tests"}}},
      argc, argv, dawn::Run);
}
