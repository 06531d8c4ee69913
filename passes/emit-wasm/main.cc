#include "passes/emit-wasm/wasm_compiler.h"
#include "passes/lib/c/emit_c.h"
#include "passes/lib/c/stubs.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/native/represent.h"
#include "passes/lib/runner/pass.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  const CommandLine& line = io.command_line();
  WasmOptions options{
      CompilerCommand::In(line.Get("--cc").value_or(""), "clang"),
      line.Get("--runtime").value_or(""),
      line.GetAll("--stub"),
      line.GetAll("--include"),
      line.Has("--size")    ? "-Oz"
      : line.Has("--quick") ? "-O1"
                            : "-O2",
      line.Has("--reactor")};
  return WithProgram(io, [&](CoreModule& program) -> absl::Status {
    EnsureRepresented(program, io.input_stage());
    if (options.runtime_folder.empty())
      return Failure("it needs `--runtime PREFIX/share/dawn/runtime-c`");
    ASSIGN_OR_RETURN(std::string runtime,
                     JoinRuntime(options.runtime_folder, false));
    Cache cache;
    if (line.Has("--cache")) RETURN_IF_ERROR(cache.Open());
    absl::StatusOr<std::string> module =
        CompileToWasm({EmitWasmUnits(program, line.Has("--size")), runtime,
                       StubPrototypes(program).value_or("")},
                      options, line.Has("--cache") ? &cache : nullptr);
    if (module.ok()) {
      io.Write(Encode(ArtifactFile{"program.wasm", *module}));
    } else {
      io.Report(MakeDiagnostic(Code::kOutsideTool, {},
                               std::string(module.status().message())));
    }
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
        {"--stub", "FILE", "a C file to link in; may be repeated"},
        {"--include", "DIR",
         "where the stub at the same position finds its headers"}}},
      argc, argv, dawn::Run);
}
