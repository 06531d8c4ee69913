// A GPU kernel. The output's name chooses its form.

#include <filesystem>
#include <string>
#include <vector>

#include "drivers/targets/target.h"
#include "ir-schema/base/status.h"
#include "re2/re2.h"

namespace dawn {
namespace {

std::string ExtensionOf(const BuildOptions& options) {
  return std::filesystem::path(options.output).extension();
}

Command EmitterArguments(const BuildOptions& options, const Inputs&) {
  Command arguments;
  if (std::string extension = ExtensionOf(options);
      extension == ".mlir" || extension == ".cu")
    arguments.push_back("--format=" + extension.substr(1));
  if (options.gpu_name.empty()) return arguments;
  arguments.push_back("--gpu-name=" + options.gpu_name);
  if (!options.tileiras.empty())
    arguments.push_back("--tileiras=" + options.tileiras);
  if (!options.nvcc.empty()) arguments.push_back("--nvcc=" + options.nvcc);
  return arguments;
}

absl::StatusOr<std::vector<Action>> Actions(const BuildOptions& options,
                                            const Inputs&) {
  return std::vector<Action>{SaveFiles{options.output}};
}

}  // namespace

absl::Status CheckKernelOutput(const BuildOptions& options) {
  std::string extension = ExtensionOf(options);
  if (options.gpu_name.empty())
    return extension == ".cubin"
               ? Failure(
                     "a cubin needs `--gpu-name`, such as `--gpu-name sm_80`")
               : absl::OkStatus();
  if (!RE2::FullMatch(options.gpu_name, "sm_[0-9]+[a-z]?"))
    return Failure("`--gpu-name` takes an architecture such as sm_80, not `",
                   options.gpu_name, "`");
  if (extension == ".tilebc" || extension == ".mlir" || extension == ".cu")
    return Failure("`--gpu-name` makes a cubin, and the output is a ",
                   extension, " file");
  return absl::OkStatus();
}

constexpr Target kTileTarget = {
    .emitter = Stage::kEmitTile,
    .suffix =
        [](const BuildOptions& options) {
          return options.gpu_name.empty() ? ".tilebc" : ".cubin";
        },
    .emitter_arguments = EmitterArguments,
    .actions = Actions};

}  // namespace dawn
