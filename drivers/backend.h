// What a driver has of its own: the end of the pipeline, and what it does with
// the emitter's files.
#pragma once

#include <string>
#include <vector>

#include "drivers/pipeline.h"
#include "ir-schema/stream.h"

namespace dawn {

struct BuildOptions {
  int optimization_level = 2;
  bool time_passes = false;
};

class Backend {
 public:
  virtual ~Backend() = default;

  // The driver's, such as "dawnc".
  virtual const char* name() const = 0;
  // For `version`, such as "native".
  virtual const char* platform() const = 0;

  // The passes after `optimize`, down to the emitter.
  virtual std::vector<Step> FinalSteps() const = 0;

  // Replaces `output` in one step, or else leaves it as it is.
  virtual absl::Status Build(const std::vector<ArtifactFile>& files,
                             const BuildOptions& options,
                             const std::string& output) const = 0;
  // Replaces this process with the program, and returns only on failure.
  virtual absl::Status Run(const std::vector<ArtifactFile>& files,
                           const BuildOptions& options,
                           const Command& command) const = 0;
};

}  // namespace dawn
