#include "passes/load/project.h"

namespace dawn {

namespace fs = std::filesystem;

absl::StatusOr<Project> Project::Find(const std::string& target) {
  std::error_code error;
  fs::path path(target);
  if (fs::is_directory(path, error)) {
    if (!fs::is_directory(path / "src", error))
      return Failure(target, " is not a Dawn project: it has no folder ",
                     (path / "src").string());
    return Project{path, path / "src", path / "src" / "main.dawn", true};
  }
  if (!fs::exists(path, error))
    return Failure("there is no file or folder ", target);
  if (path.extension() != ".dawn")
    return Failure(target, " is not a .dawn file or a project's folder");

  fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  fs::path above = fs::absolute(path, error).lexically_normal().parent_path();
  for (fs::path steps = "."; above.has_relative_path();
       above = above.parent_path(), steps /= "..") {
    if (above.filename() == "src")
      return Project{(folder / steps / "..").lexically_normal(),
                     (folder / steps).lexically_normal(), path};
  }
  return Project{folder, folder, path};
}

}  // namespace dawn
