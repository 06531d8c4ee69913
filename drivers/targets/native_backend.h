// dawnc's backend: C, and a C compiler.
#pragma once

#include "drivers/plan/backend.h"

namespace dawn {

class NativeBackend : public Backend {
 public:
  const char* name() const override { return "dawnc"; }
  const char* platform() const override { return "native"; }
  const char* emit_command() const override { return "emitc"; }

  std::vector<Step> FinalSteps(const BuildOptions& options) const override;

  absl::Status Build(const std::vector<ArtifactFile>& files,
                     const BuildOptions& options) const override;
  absl::Status AddBuildTo(Script& script, const std::string& stream,
                          const BuildOptions& options) const override;
  absl::StatusOr<int> Run(const std::vector<ArtifactFile>& files,
                          const BuildOptions& options,
                          const Command& command) const override;
};

}  // namespace dawn
