#include <cstdlib>

#include "absl/strings/numbers.h"
#include "passes/emit-tile/kernel_files.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/os/files.h"
#include "passes/lib/runner/pass.h"

namespace dawn {
namespace {

absl::Status Emit(PassIo& io, CoreModule& program, const std::string& format,
                  std::optional<int64_t> fuel) {
  const CommandLine& line = io.command_line();
  auto report = [&](Code code, const absl::Status& status) {
    io.Report(MakeDiagnostic(code, {}, std::string(status.message())));
    return absl::OkStatus();
  };
  // The tools' files go with it, also when a signal ends this pass.
  ScratchFolder scratch;
  if (format == "cubin") {
    RETURN_IF_ERROR(scratch.Make());
    setenv("TMPDIR", scratch.path().c_str(), 1);
  }
  absl::StatusOr<KernelFiles> files = RecordKernel(
      program,
      {format, line.Get("--gpu-name").value_or(""),
       line.Get("--tileiras").value_or(""), line.Get("--nvcc").value_or("")},
      fuel);
  if (absl::IsFailedPrecondition(files.status()))
    return Failure(files.status().message());
  if (!files.ok()) return report(Code::kBadKernel, files.status());
  if (files->contains("tool failure"))
    return report(Code::kOutsideTool, Failure((*files)["tool failure"]));
  if (!files->contains(format))
    return report(
        Code::kBadKernel,
        Failure(
            "the program's `tileir` makes no ", format,
            ": build it again with the one that ships with this toolchain"));
  io.Write(Encode(ArtifactFile{"kernel." + format, (*files)[format]}));
  if (!(*files)["note"].empty())
    io.Write(Encode(ArtifactFile{"note.txt", (*files)["note"]}));
  return absl::OkStatus();
}

absl::Status Run(PassIo& io) {
  const CommandLine& line = io.command_line();
  std::string format = line.Get("--format").value_or("tilebc");
  if (format != "tilebc" && format != "mlir" && format != "cu")
    return Failure("`--format` takes `tilebc`, `mlir` or `cu`");
  if (line.Has("--gpu-name")) format = "cubin";
  std::optional<int64_t> fuel;
  if (std::optional<std::string> steps = line.Get("--comptime-fuel");
      steps && (!absl::SimpleAtoi(*steps, &fuel.emplace()) || *fuel < 1))
    return Failure("`--comptime-fuel` takes a positive number");
  return WithProgram(
      io, [&](CoreModule& program) { return Emit(io, program, format, fuel); });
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
        {"--comptime-fuel", "STEPS",
         "evaluate it as a constant: within that limit, and with no io"},
        {"--gpu-name", "ARCH", "write a cubin for that architecture instead"},
        {"--tileiras", "COMMAND", "the assembler, instead of `tileiras`"},
        {"--nvcc", "COMMAND",
         "for a format that it lacks, instead of `nvcc`"}}},
      argc, argv, dawn::Run);
}
