#include "drivers/targets/native_backend.h"

#include "drivers/base/artifact.h"
#include "drivers/base/toolchain.h"
#include "drivers/targets/c_compiler.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"

namespace dawn {

std::vector<Step> NativeBackend::FinalSteps(const BuildOptions& options) const {
  Step emit{Stage::kEmitC};
  if (options.debug)
    emit.arguments = {"--debug=" + options.project_folder,
                      "--std=" + SharedPath("std")};
  return {{Stage::kUnwind}, {Stage::kOwn}, emit};
}

absl::Status NativeBackend::Build(const std::vector<ArtifactFile>& files,
                                  const BuildOptions& options) const {
  if (!AreCUnits(files)) return WriteArtifact(files, options.output);
  ASSIGN_OR_RETURN(Descriptor executable, CompileExecutable(files, options));
  ASSIGN_OR_RETURN(std::string bytes, ReadDescriptor(executable.number()));
  return WriteFile(options.output, bytes, true);
}

absl::Status NativeBackend::AddBuildTo(Script& script,
                                       const std::string& stream,
                                       const BuildOptions& options) const {
  return AddCompilingTo(script, stream, options);
}

absl::StatusOr<int> NativeBackend::Run(const std::vector<ArtifactFile>& files,
                                       const BuildOptions& options,
                                       const Command& command) const {
  if (!AreCUnits(files))
    return Failure(
        "the emitter wrote other files than C, so there is nothing to run: use "
        "`build`");
  ASSIGN_OR_RETURN(Descriptor executable, CompileExecutable(files, options));
  return Execute(executable, command);
}

}  // namespace dawn
