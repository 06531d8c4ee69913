#include "passes/load/project.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "passes/load/manifest.h"
#include "passes/load/source_file.h"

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

  return Around(path);
}

Project Project::Around(const fs::path& path) {
  std::error_code error;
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

std::optional<Edition> Project::StatedEdition() const {
  if (!has_src()) return std::nullopt;
  std::vector<Diagnostic> unheard;
  std::optional<std::string> text = ReadText(folder / "dawn.toml", "", unheard);
  return text ? ParseManifest("", *text, unheard).edition : std::nullopt;
}

std::vector<std::string> ListModules(const fs::path& root) {
  std::vector<std::string> modules;
  size_t start = (root / "").native().size();
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(root, fs::directory_options::skip_permission_denied, error),
       end;
       entry != end; entry.increment(error)) {
    if (absl::StartsWith(entry->path().filename().string(), ".")) {
      entry.disable_recursion_pending();
    } else if (entry->path().extension() == ".dawn" &&
               entry->is_regular_file(error)) {
      const std::string& path = entry->path().native();
      modules.push_back(path.substr(start, path.rfind('.') - start));
    }
  }
  std::sort(modules.begin(), modules.end());
  return modules;
}

}  // namespace dawn
