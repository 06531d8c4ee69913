#include "passes/lib/pass.h"
#include "passes/link/link.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  Linker linker(!io.command_line().Has("--without-c"));
  ASSIGN_OR_RETURN(std::vector<Record> dependencies, io.ReadDependencies());
  for (const Record& record : dependencies)
    RETURN_IF_ERROR(linker.AddDependency(record));
  RETURN_IF_ERROR(io.ForEachRecord(
      [&](const Record& record) { return linker.Add(record); }));
  if (io.has_errors()) return absl::OkStatus();
  const CommandLine& line = io.command_line();
  if (!line.Has("--tests") && !linker.has_main()) {
    io.Report(linker.MissingMain());
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(CoreModule program,
                   line.Has("--tests")
                       ? linker.LinkTests(line.Get("--filter").value_or(""))
                       : linker.LinkMain());
  for (const Diagnostic& diagnostic : linker.diagnostics())
    io.Report(diagnostic);
  io.Write(Encode(program));
  return absl::OkStatus();
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kLink,
       "Joins modules into one program, and keeps what its entry reaches.",
       {dawn::kDependencyFlag,
        {"--tests", nullptr, "enter a test runner instead of `main`"},
        {"--without-c", nullptr,
         "take the fallback of each `extern c` function"},
        {"--filter", "PATTERN",
         "keep only the tests that this RE2 pattern finds"}}},
      argc, argv, dawn::Run);
}
