// dawn's backend: a jar, and `java` or GraalVM's `native-image`.
#pragma once

#include "drivers/plan/backend.h"

namespace dawn {

class JvmBackend : public Backend {
 public:
  const char* name() const override { return "dawn"; }
  const char* platform() const override { return "jvm"; }
  const char* emit_command() const override { return "__emitc"; }
  bool has_java() const override { return true; }

  std::string OutputSuffix(const BuildOptions& options) const override {
    return options.native_image ? "" : ".jar";
  }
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
