#include "absl/strings/numbers.h"
#include "passes/fold/fold.h"
#include "passes/lib/runner/dependencies.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  int64_t fuel = kDefaultFuel;
  std::optional<std::string> given = io.command_line().Get("--comptime-fuel");
  if (given && (!absl::SimpleAtoi(*given, &fuel) || fuel < 1))
    return Failure("`--comptime-fuel` takes a positive number");
  Folder folder(fuel);
  auto add = [&](const Record& record) { return folder.AddDependency(record); };
  return ForEachAfterDependencies(
      io, add, [&](const Record& record) -> absl::Status {
        std::vector<Diagnostic> diagnostics;
        ASSIGN_OR_RETURN(Record folded,
                         folder.Fold(record, io.input_stage(), diagnostics));
        for (const Diagnostic& diagnostic : diagnostics) io.Report(diagnostic);
        io.Write(folded);
        return absl::OkStatus();
      });
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunPass({dawn::Stage::kFold,
                        "Evaluates constants and comptime blocks.",
                        {dawn::kDependencyFlag,
                         dawn::kLazyFlag,
                         {"--comptime-fuel", "STEPS",
                          "the limit for each; 100000000 if not given"}}},
                       argc, argv, dawn::Run);
}
