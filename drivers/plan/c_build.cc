#include "drivers/plan/c_build.h"

#include <algorithm>

#include "drivers/base/toolchain.h"
#include "passes/lib/c/compiler_runs.h"
#include "re2/re2.h"

namespace dawn {

Command CStub::CheckedArguments(const std::string& header) const {
  Command checked = {"-c", "-include", header};
  checked.insert(checked.end(), arguments.begin(), arguments.end());
  return checked;
}

Command CStubs::LinkInputs() const {
  Command inputs = library_flags;
  inputs.insert(inputs.end(), command.link_inputs.begin(),
                command.link_inputs.end());
  return inputs;
}

Command CBuild::UnitArguments(const Command& flags, const std::string& folder,
                              const std::string& name) const {
  Command arguments = flags;
  // The folder's name is new in each build, and must not show in the output.
  if (has_debug_info)
    arguments.push_back("-fdebug-prefix-map=" + folder + "=.");
  arguments.push_back(folder + "/" + name);
  return arguments;
}

bool AreCUnits(const std::vector<ArtifactFile>& files) {
  return std::ranges::all_of(files, [](const ArtifactFile& file) {
    return RE2::FullMatch(file.name, kUnitName);
  });
}

absl::StatusOr<std::vector<std::string>> RuntimeFiles() {
  return RuntimeFilesIn(SharedPath("runtime-c"));
}

}  // namespace dawn
