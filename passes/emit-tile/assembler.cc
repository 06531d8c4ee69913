#include "passes/emit-tile/assembler.h"

#include <cstdlib>
#include <filesystem>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

// No tileiras before 13.3 has these.
constexpr absl::string_view kOftenLacking[] = {"sm_75", "sm_90", "sm_90a"};
// For these, version 13.4.92 loses a value that a loop breaks with, unless it
// does not optimise.
constexpr absl::string_view kMiscompiled[] = {"sm_90", "sm_100", "sm_103",
                                              "sm_107", "sm_110"};

class Assembler {
 public:
  Assembler(KernelFiles& files, const AssemblerOptions& options,
            const fs::path& scratch)
      : files_(files), options_(options), scratch_(scratch) {}

  absl::StatusOr<Cubin> Run() {
    Command tileiras =
        options_.tileiras.empty() ? Command{"tileiras"} : options_.tileiras;
    std::string path = FindProgram(tileiras[0]);
    if (path.empty()) {
      std::string absence =
          absl::StrCat("cannot find the assembler `", tileiras[0], "`");
      if (options_.tileiras.empty() &&
          absl::c_linear_search(kOftenLacking, options_.gpu_name))
        return WithNvcc(absence);
      return Failure(
          absence,
          ". Put it on PATH, or name it in DAWN_TILEIRAS: conda-forge has it "
          "as cuda-tileiras. Or write CUDA C++ with `-o FILE.cu`, for nvcc.");
    }
    if (MayMiscompile(tileiras))
      tileiras.insert(tileiras.end(), {"--opt-level", "0"});
    tileiras.insert(tileiras.end(), {"--gpu-name", options_.gpu_name});
    UseToolkitOf(path);
    absl::StatusOr<std::string> image = RunTool(tileiras, "tilebc");
    if (image.ok()) return Cubin{*image};
    if (!absl::StrContains(image.status().message(),
                           "Cannot find option named '" + options_.gpu_name))
      return image.status();
    return WithNvcc("this tileiras has no " + options_.gpu_name);
  }

 private:
  bool MayMiscompile(Command tileiras) const {
    if (!files_.contains("breaks") ||
        !absl::c_linear_search(kMiscompiled, options_.gpu_name))
      return false;
    tileiras.emplace_back("--version");
    return absl::StrContains(Capture(tileiras).value_or(Captured()).output,
                             "V13.4.92");
  }

  // tileiras fails when CUDA_HOME is another toolkit than its own.
  static void UseToolkitOf(const std::string& program) {
    std::error_code error;
    fs::path toolkit =
        fs::canonical(program, error).parent_path().parent_path();
    if (fs::is_directory(toolkit / "nvvm", error))
      setenv("CUDA_HOME", toolkit.c_str(), 1);
  }

  absl::StatusOr<Cubin> WithNvcc(const std::string& reason) {
    Command nvcc = options_.nvcc.empty() ? Command{"nvcc"} : options_.nvcc;
    if (FindProgram(nvcc[0]).empty())
      return Failure(
          reason, ", and there is no `", nvcc[0],
          "` to fall back on. Put it on PATH, or name it in DAWN_NVCC.");
    nvcc.insert(nvcc.end(), {"-cubin", "-arch=" + options_.gpu_name});
    absl::StatusOr<std::string> image = RunTool(nvcc, "cu");
    if (!image.ok()) return Failure(reason, ", and ", image.status().message());
    return Cubin{*image,
                 reason + ", so nvcc compiled the kernel from CUDA C++"};
  }

  absl::StatusOr<std::string> RunTool(Command command,
                                      const std::string& format) {
    std::string title = absl::StrJoin(command, " ");
    std::string source = scratch_ / ("kernel." + format);
    std::string cubin = source + ".cubin";
    RETURN_IF_ERROR(WriteFile(source, files_[format]));
    command.insert(command.end(), {"-o", cubin, source});
    ASSIGN_OR_RETURN(Captured captured, Capture(command));
    std::string image = ReadFile(cubin).value_or("");
    if (captured.outcome.succeeded() && !image.empty()) return image;
    return Failure(absl::StripTrailingAsciiWhitespace(absl::StrCat(
        "`", title,
        captured.outcome.succeeded() ? "` wrote no cubin\n" : "` failed\n",
        captured.output, captured.outcome.messages)));
  }

  KernelFiles& files_;
  const AssemblerOptions& options_;
  const fs::path& scratch_;
};

}  // namespace

absl::StatusOr<Cubin> Assemble(KernelFiles& files,
                               const AssemblerOptions& options) {
  ScratchFolder scratch;
  RETURN_IF_ERROR(scratch.Make());
  return Assembler(files, options, scratch.path()).Run();
}

}  // namespace dawn
