#include "drivers/plan/c_build.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "drivers/base/toolchain.h"
#include "re2/re2.h"

namespace dawn {

namespace fs = std::filesystem;

Command CStub::CheckedArguments(const std::string& header) const {
  Command checked = {"-c", "-include", header};
  checked.insert(checked.end(), arguments.begin(), arguments.end());
  return checked;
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
  std::string folder = SharedPath("runtime-c");
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (!entry->is_directory(error)) paths.push_back(entry->path());
  }
  if (error)
    return absl::UnavailableError(
        absl::StrCat("cannot read ", folder, ": ", error.message()));
  std::ranges::sort(paths);
  return paths;
}

}  // namespace dawn
