#include "passes/check/check.h"
#include "passes/check/constants/for_constants.h"
#include "passes/check/shelf/shelf.h"
#include "passes/lib/os/files.h"
#include "passes/lib/runner/pass.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  Declarations declarations(Stage::kCheck);
  ASSIGN_OR_RETURN(std::vector<Record> dependencies, io.ReadDependencies());
  for (const Record& record : dependencies)
    RETURN_IF_ERROR(declarations.AddIfInterface(record));
  JavaIndex index;
  for (const std::string& path : io.command_line().GetAll("--java-index")) {
    ASSIGN_OR_RETURN(std::string content, ReadFile(path));
    RETURN_IF_ERROR(index.Add(content));
  }
  JavaClasses java(index);
  Checker checker(declarations,
                  io.command_line().Has("--java-index") ? &java : nullptr);
  const CommandLine& line = io.command_line();
  bool for_constants = line.Has("--for-constants");
  Shelf shelf(declarations);
  Stream listed{{Stage::kCheck, {InfoOf(Stage::kCheck).name}}};
  bool is_listing = line.Has("--interfaces");
  RETURN_IF_ERROR(io.ForEachRecord([&](const Record& record) -> absl::Status {
    if (record.kind != RecordKind::kSyntax)
      return declarations.AddIfInterface(record);
    ASSIGN_OR_RETURN(SyntaxModule syntax, DecodeSyntax(record));
    ASSIGN_OR_RETURN(CheckedModule checked, checker.Check(syntax));
    for (const Diagnostic& diagnostic : checked.diagnostics)
      io.Report(diagnostic);
    // An interface cannot say that a syntax error may have hidden some names.
    if (io.has_errors() && checker.exports()
                               .Of(syntax.source.module, syntax.source.edition)
                               .is_incomplete)
      is_listing = false;
    if (is_listing) listed.records.push_back(Encode(*checked.interface));
    if (io.has_errors()) return absl::OkStatus();
    if (for_constants) {
      shelf.Add(*checked.interface, std::move(checked.bodies));
    } else {
      io.Write(is_listing ? listed.records.back() : Encode(*checked.interface));
      io.Write(Encode(checked.bodies));
    }
    return absl::OkStatus();
  }));
  if (std::optional<std::string> path = line.Get("--interfaces"))
    RETURN_IF_ERROR(WriteFile(*path, BytesOf(listed)));
  if (io.has_errors()) return absl::OkStatus();
  std::vector<Interface> interfaces;
  std::vector<TypedModule> held;
  shelf.TakeNeeded(line.GetAll("--keep"), interfaces, held);
  KeepForConstants(interfaces, held, line.GetAll("--keep"));
  for (size_t i = 0; i < held.size(); ++i) {
    io.Write(Encode(interfaces[i]));
    io.Write(Encode(held[i]));
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kCheck,
       "Checks names, types, effects, traits and exhaustiveness.",
       {dawn::kDependencyFlag,
        {"--for-constants", nullptr,
         "write only the functions that constants may run"},
        {"--keep", "FUNCTION",
         "with --for-constants: write that one too; may be repeated"},
        {"--interfaces", "FILE",
         "also write each module's whole interface there, errors or not"},
        {"--java-index", "FILE",
         "classes for `use java`, from java-index; may be repeated"}}},
      argc, argv, dawn::Run);
}
