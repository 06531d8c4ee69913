#include "passes/lib/os/files.h"
#include "passes/lib/runner/pass.h"
#include "passes/link/kernel.h"
#include "passes/link/link.h"

namespace dawn {
namespace {

Linker::Host HostOf(const CommandLine& line) {
  if (line.Has("--without-c")) return Linker::Host::kWithoutC;
  return line.Has("--wasi") ? Linker::Host::kWasi : Linker::Host::kNative;
}

absl::Status Run(PassIo& io) {
  Linker linker(HostOf(io.command_line()));
  ASSIGN_OR_RETURN(std::vector<Record> dependencies, io.ReadDependencies());
  const CommandLine& line = io.command_line();
  std::optional<std::string> kernel = line.Get("--kernel");
  if (std::optional<std::string> path = line.Get("--part")) {
    ASSIGN_OR_RETURN(std::string bytes, ReadFile(*path));
    absl::StatusOr<Part> part = DecodePart(bytes);
    if (!part.ok()) return Failure(*path, ": ", part.status().message());
    linker.KeepTo(*std::move(part));
  }
  Declarations declarations;
  for (const Record& record : dependencies) {
    if (kernel) RETURN_IF_ERROR(declarations.AddIfInterface(record));
    RETURN_IF_ERROR(linker.AddDependency(record));
  }
  RETURN_IF_ERROR(io.ForEachRecord([&](const Record& record) {
    if (kernel) RETURN_IF_ERROR(declarations.AddIfInterface(record));
    return linker.Add(record);
  }));
  if (io.has_errors()) return absl::OkStatus();
  CoreModule program;
  if (kernel) {
    std::variant<Symbol, Diagnostic> found = FindKernel(declarations, *kernel);
    if (const auto* refusal = std::get_if<Diagnostic>(&found)) {
      io.Report(*refusal);
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(program, linker.LinkKernel(std::get<Symbol>(found)));
  } else if (linker.only_exports()) {
    ASSIGN_OR_RETURN(program, linker.LinkExports());
  } else if (line.Has("--tests")) {
    ASSIGN_OR_RETURN(program, linker.LinkTests(line.Get("--filter")));
  } else if (linker.has_main()) {
    ASSIGN_OR_RETURN(program, linker.LinkMain());
  } else {
    io.Report(linker.MissingMain());
    return absl::OkStatus();
  }
  for (const Diagnostic& diagnostic : linker.diagnostics())
    io.Report(diagnostic);
  if (io.has_errors()) return absl::OkStatus();
  // The library decodes modules a function at a time, and verifies none.
  RETURN_IF_ERROR(Verify(program, Stage::kLink));
  io.WriteProgram(program);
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
        {"--kernel", "MODULE.FN",
         "enter that function, for `emit-tile`, instead of `main`"},
        {"--part", "FILE", "link only that part, of those from `partition`"},
        {"--without-c", nullptr,
         "take the fallback of each `extern c` function"},
        {"--wasi", nullptr, "refuse the functions that WASI cannot serve"},
        {"--filter", "PATTERN",
         "keep only the tests that this RE2 pattern finds"}}},
      argc, argv, dawn::Run);
}
