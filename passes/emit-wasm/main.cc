#include "absl/strings/str_split.h"
#include "passes/emit-wasm/libraries.h"
#include "passes/emit-wasm/wasm_compiler.h"
#include "passes/lib/c/emit_c.h"
#include "passes/lib/c/stubs.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/native/represent.h"
#include "passes/lib/runner/pass.h"

namespace dawn {
namespace {

std::pair<std::string, std::string> PackageAndValue(const std::string& text) {
  return absl::StrSplit(text, absl::MaxSplits('=', 1));
}

std::vector<WasmStub> StubsIn(const CommandLine& line) {
  std::vector<std::string> folders = line.GetAll("--include");
  std::vector<std::string> packages = line.GetAll("--package");
  std::vector<WasmStub> stubs;
  for (const std::string& path : line.GetAll("--stub")) {
    size_t index = stubs.size();
    WasmStub& stub = stubs.emplace_back(WasmStub{path});
    if (index < packages.size()) stub.package = packages[index];
    if (index < folders.size()) stub.include_folders = {folders[index]};
    for (const std::string& given : line.GetAll("--headers")) {
      auto [package, folder] = PackageAndValue(given);
      if (package == stub.package) stub.include_folders.push_back(folder);
    }
  }
  return stubs;
}

std::vector<WasmLibrary> LibrariesIn(const CommandLine& line) {
  std::vector<WasmLibrary> libraries;
  for (bool may_exist : {true, false}) {
    for (const std::string& given :
         line.GetAll(may_exist ? "--library" : "--host-library")) {
      auto [package, name] = PackageAndValue(given);
      libraries.push_back({package, name, may_exist});
    }
  }
  return libraries;
}

WasmCut CutIn(const CommandLine& line) {
  if (line.Has("--small-units")) return WasmCut::kFinely;
  return line.Has("--size") ? WasmCut::kNever : WasmCut::kIfLarge;
}

absl::Status Run(PassIo& io) {
  const CommandLine& line = io.command_line();
  WasmOptions options{
      CompilerCommand::In(line.Get("--cc").value_or(""), "clang"),
      line.Get("--runtime").value_or(""),
      StubsIn(line),
      LibrariesIn(line),
      line.Has("--size")    ? "-Oz"
      : line.Has("--quick") ? "-O1"
                            : "-O2",
      line.Has("--reactor")};
  return WithProgram(io, [&](CoreModule& program) -> absl::Status {
    EnsureRepresented(program, io.input_stage());
    if (options.runtime_folder.empty())
      return Failure("it needs `--runtime PREFIX/share/dawn/runtime-c`");
    auto report = [&](const absl::Status& status) {
      io.Report(MakeDiagnostic(Code::kOutsideTool, {},
                               std::string(status.message())));
      return absl::OkStatus();
    };
    absl::StatusOr<std::vector<WasmLibrary>> missing =
        MissingLibraries(options);
    if (!missing.ok()) return report(missing.status());
    for (const Diagnostic& error : LeaveOutPackages(*missing, program, options))
      io.Report(error);
    if (io.has_errors()) return absl::OkStatus();
    ASSIGN_OR_RETURN(std::string runtime,
                     JoinRuntime(options.runtime_folder, false));
    Cache cache;
    if (line.Has("--cache")) RETURN_IF_ERROR(cache.Open());
    absl::StatusOr<std::string> module =
        CompileToWasm({EmitWasmUnits(program, CutIn(line)), runtime,
                       StubPrototypes(program).value_or("")},
                      options, line.Has("--cache") ? &cache : nullptr);
    if (!module.ok()) return report(module.status());
    io.Write(Encode(ArtifactFile{"program.wasm", *module}));
    return absl::OkStatus();
  });
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kEmitWasm,
       "Prints the program as C, and has clang compile it for WASI.",
       {{"--runtime", "DIR", "the runtime's C sources"},
        {"--cc", "COMMAND", "the compiler and its flags, instead of `clang`"},
        {"--cache", nullptr, "keep the compiler's objects in the build cache"},
        {"--reactor", nullptr,
         "export `_initialize` and `dawn_turn` instead of `_start`"},
        {"--quick", nullptr, "have the compiler optimise less"},
        {"--size", nullptr, "have the compiler make the module small"},
        {"--small-units", nullptr,
         "cut the program finely, so that the cache has most of it after an "
         "edit"},
        {"--stub", "FILE", "a C file to link in; may be repeated"},
        {"--include", "DIR",
         "where the stub at the same position finds its headers"},
        {"--package", "NAME", "that of the stub at the same position"},
        {"--headers", "PACKAGE=DIR",
         "more headers for its stubs; may be repeated"},
        {"--library", "PACKAGE=NAME",
         "link it, or else refuse the package's C; may be repeated"},
        {"--host-library", "PACKAGE=NAME",
         "the same, for one that WASI cannot have"}}},
      argc, argv, dawn::Run);
}
