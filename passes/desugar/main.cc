#include "passes/desugar/coverage.h"
#include "passes/desugar/desugar.h"
#include "passes/lib/runner/dependencies.h"

namespace dawn {
namespace {

constexpr Flag kCoverageFlag{
    "--coverage", "PACKAGE",
    "count what runs of that package; one with no name is the empty word"};

absl::Status Run(PassIo& io) {
  std::optional<std::string> covered =
      io.command_line().Get(kCoverageFlag.name);
  Declarations declarations(Stage::kDesugar);
  auto declare = [&](const Record& record) {
    return declarations.AddIfInterface(record);
  };
  auto is_covered = [&](const TypedModule& module) {
    const Interface* interface = declarations.FindModule(module.module);
    return interface != nullptr && interface->package.str() == *covered;
  };
  auto rewrite = [&](const Record& record) -> absl::Status {
    ASSIGN_OR_RETURN(TypedModule module, DecodeTyped(record, io.input_stage()));
    RETURN_IF_ERROR(declarations.RequireStd());
    if (covered && is_covered(module)) AddCounters(module);
    Desugar(declarations, module);
    io.Write(Encode(module));
    return absl::OkStatus();
  };
  return ForEachAfterDependencies(io, declare, [&](const Record& record) {
    if (record.kind == RecordKind::kTyped) return rewrite(record);
    io.Write(record);
    return declare(record);
  });
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kDesugar,
       "Rewrites the convenient forms into calls, matches and labels.",
       {dawn::kDependencyFlag, dawn::kLazyFlag, dawn::kCoverageFlag}},
      argc, argv, dawn::Run);
}
