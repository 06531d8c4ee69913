#include "drivers/targets/tile_backend.h"

#include <filesystem>

#include "drivers/base/artifact.h"
#include "ir-schema/base/status.h"
#include "re2/re2.h"

namespace dawn {
namespace {

std::string ExtensionOf(const BuildOptions& options) {
  return std::filesystem::path(options.output).extension();
}

}  // namespace

absl::Status TileBackend::CheckOutput(const BuildOptions& options) {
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

std::vector<Step> TileBackend::FinalSteps(const BuildOptions& options) const {
  Command arguments;
  if (std::string extension = ExtensionOf(options);
      extension == ".mlir" || extension == ".cu")
    arguments.push_back("--format=" + extension.substr(1));
  if (options.gpu_name.empty()) return {{Stage::kEmitTile, arguments}};
  arguments.push_back("--gpu-name=" + options.gpu_name);
  for (auto [variable, flag] : {std::pair("DAWN_TILEIRAS", "--tileiras="),
                                std::pair("DAWN_NVCC", "--nvcc=")}) {
    if (std::string tool = Environment(variable); !tool.empty())
      arguments.push_back(flag + tool);
  }
  return {{Stage::kEmitTile, arguments}};
}

absl::Status TileBackend::Build(const std::vector<ArtifactFile>& files,
                                const BuildOptions& options) const {
  return WriteArtifact(files, options.output);
}

}  // namespace dawn
