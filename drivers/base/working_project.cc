#include "drivers/base/working_project.h"

#include <filesystem>

#include "drivers/base/tool_name.h"
#include "ir-schema/base/status.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

// It looks no deeper, as a home folder's `src` may hold whole projects.
bool HoldsModule(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (entry->path().extension() == ".dawn" &&
        entry->path().filename().native()[0] != '.' &&
        entry->is_regular_file(error))
      return true;
  }
  return false;
}

}  // namespace

absl::StatusOr<std::string> WorkingProject() {
  std::error_code error;
  fs::path folder = fs::current_path(error);
  if (error)
    return Failure("cannot find the working folder: ", error.message());
  for (fs::path steps;; folder = folder.parent_path(), steps /= "..") {
    if (fs::exists(folder / "dawn.toml", error) || HoldsModule(folder / "src"))
      return steps.empty() ? "." : steps.string();
    if (!folder.has_relative_path()) break;
  }
  return Failure(
      "there is no project here: neither this folder nor one above it has a "
      "dawn.toml, or a src folder of modules\n"
      "hint: name a .dawn file or a project's folder, or start a project "
      "with `",
      DriverName(), " new NAME`");
}

}  // namespace dawn
