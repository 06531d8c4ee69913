// `dawnc build --target tile`: the GPU kernel that a function records.
#pragma once

#include "drivers/targets/native_backend.h"

namespace dawn {

class TileBackend : public NativeBackend {
 public:
  // Holds the output's name to `--gpu-name`.
  static absl::Status CheckOutput(const BuildOptions& options);

  std::string OutputSuffix(const BuildOptions& options) const override {
    return options.gpu_name.empty() ? ".tilebc" : ".cubin";
  }
  std::vector<Step> FinalSteps(const BuildOptions& options) const override;
  absl::Status AddBuildTo(Script& script, const std::string& stream,
                          const BuildOptions& options) const override {
    script.AddExtract(stream, options.output);
    return absl::OkStatus();
  }
  absl::Status Build(const std::vector<ArtifactFile>& files,
                     const BuildOptions& options) const override;
};

}  // namespace dawn
