#include "absl/strings/numbers.h"
#include "passes/fold/fold.h"
#include "passes/lib/os/files.h"
#include "passes/lib/runner/dependencies.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  int64_t fuel = kDefaultFuel;
  std::optional<std::string> given = io.command_line().Get("--comptime-fuel");
  if (given && (!absl::SimpleAtoi(*given, &fuel) || fuel < 1))
    return Failure("`--comptime-fuel` takes a positive number");
  Folder folder(fuel, [&] { return io.ReadDependencies(); });
  if (!io.command_line().Has(kLazyFlag.name))
    RETURN_IF_ERROR(folder.ReadDependenciesNow());
  std::string ran;
  RETURN_IF_ERROR(io.ForEachRecord([&](const Record& record) -> absl::Status {
    if (record.kind != RecordKind::kCore) {
      io.Write(record);
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(FoldedModule folded,
                     folder.Fold(record, io.input_stage()));
    for (const Diagnostic& diagnostic : folded.diagnostics)
      io.Report(diagnostic);
    io.Write(folded.record);
    for (Symbol function : folded.ran)
      absl::StrAppend(&ran, folded.name.str(), "\t", function.str(), "\n");
    return absl::OkStatus();
  }));
  std::optional<std::string> path = io.command_line().Get("--ran");
  return path ? WriteFile(*path, ran) : absl::OkStatus();
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunPass({dawn::Stage::kFold,
                        "Evaluates constants and comptime blocks.",
                        {dawn::kDependencyFlag,
                         dawn::kLazyFlag,
                         {"--ran", "FILE",
                          "list there the other modules' functions that each "
                          "one's constants ran"},
                         {"--comptime-fuel", "STEPS",
                          "the limit for each; 100000000 if not given"}}},
                       argc, argv, dawn::Run);
}
