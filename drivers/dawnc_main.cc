// dawnc: the driver that makes native executables, through C.

#include "drivers/c_compiler.h"
#include "drivers/console.h"
#include "drivers/driver.h"
#include "drivers/toolchain.h"
#include "ir-schema/status.h"
#include "passes/lib/files.h"

namespace dawn {
namespace {

class NativeBackend : public Backend {
 public:
  const char* name() const override { return "dawnc"; }
  const char* platform() const override { return "native"; }

  std::vector<Step> FinalSteps() const override {
    return {{Stage::kUnwind}, {Stage::kOwn}, {Stage::kEmitC}};
  }

  absl::Status Build(const std::vector<ArtifactFile>& files,
                     const BuildOptions& options,
                     const std::string& output) const override {
    ASSIGN_OR_RETURN(Descriptor executable, CompileExecutable(files, options));
    ASSIGN_OR_RETURN(std::string bytes, ReadDescriptor(executable.number()));
    return WriteFile(output, bytes, true);
  }

  absl::Status Run(const std::vector<ArtifactFile>& files,
                   const BuildOptions& options,
                   const Command& command) const override {
    ASSIGN_OR_RETURN(Descriptor executable, CompileExecutable(files, options));
    return Execute(executable, command);
  }
};

absl::StatusOr<int> Main(std::span<const std::string> words) {
  return RunDriver(NativeBackend(),
                   {"emitc",
                    "write the program and its runtime as one C11 file",
                    {"--runtime", SharedPath("runtime-c")}},
                   words);
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunCommand("dawnc", argc, argv, dawn::Main);
}
