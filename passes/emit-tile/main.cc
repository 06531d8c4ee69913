#include "passes/emit-tile/assembler.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/runner/pass.h"

namespace dawn {
namespace {

absl::Status Emit(PassIo& io, const CoreModule& program,
                  const std::string& format) {
  const CommandLine& line = io.command_line();
  auto report = [&](Code code, const absl::Status& status) {
    io.Report(MakeDiagnostic(code, {}, std::string(status.message())));
    return absl::OkStatus();
  };
  absl::StatusOr<KernelFiles> files = RecordKernel(program);
  if (absl::IsFailedPrecondition(files.status()))
    return Failure(files.status().message());
  if (!files.ok()) return report(Code::kBadKernel, files.status());
  if (format != "cubin") {
    io.Write(Encode(ArtifactFile{"kernel." + format, (*files)[format]}));
    return absl::OkStatus();
  }
  absl::StatusOr<Cubin> cubin =
      Assemble(*files, {line.Get("--gpu-name").value_or(""),
                        CommandIn(line.Get("--tileiras").value_or("")),
                        CommandIn(line.Get("--nvcc").value_or(""))});
  if (!cubin.ok()) return report(Code::kOutsideTool, cubin.status());
  io.Write(Encode(ArtifactFile{"kernel.cubin", cubin->image}));
  if (!cubin->note.empty())
    io.Write(Encode(ArtifactFile{"note.txt", cubin->note}));
  return absl::OkStatus();
}

absl::Status Run(PassIo& io) {
  const CommandLine& line = io.command_line();
  std::string format = line.Get("--format").value_or("tilebc");
  if (format != "tilebc" && format != "mlir" && format != "cu")
    return Failure("`--format` takes `tilebc`, `mlir` or `cu`");
  if (line.Has("--gpu-name")) format = "cubin";
  return WithProgram(
      io, [&](const CoreModule& program) { return Emit(io, program, format); });
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kEmitTile,
       "Runs the function that `link --kernel` entered, and writes the kernel "
       "that it records.",
       {{"--format", "FORMAT",
         "`tilebc`, the default; `mlir`, for text; or `cu`, for CUDA C++"},
        {"--gpu-name", "ARCH", "write a cubin for that architecture instead"},
        {"--tileiras", "COMMAND", "the assembler, instead of `tileiras`"},
        {"--nvcc", "COMMAND",
         "for an architecture that it lacks, instead of `nvcc`"}}},
      argc, argv, dawn::Run);
}
