// `dawnc --target wasm`: the same C as a WASI module, which node runs.
#pragma once

#include "drivers/targets/native_backend.h"

namespace dawn {

class WasmBackend : public NativeBackend {
 public:
  std::string OutputSuffix(const BuildOptions&) const override {
    return ".wasm";
  }
  std::vector<Step> FinalSteps(const BuildOptions& options) const override;

  absl::Status Build(const std::vector<ArtifactFile>& files,
                     const BuildOptions& options) const override;
  absl::Status AddBuildTo(Script& script, const std::string& stream,
                          const BuildOptions& options) const override {
    script.AddExtract(stream, options.output);
    return absl::OkStatus();
  }
  absl::StatusOr<int> Run(const std::vector<ArtifactFile>& files,
                          const BuildOptions& options,
                          const Command& command) const override;
};

}  // namespace dawn
