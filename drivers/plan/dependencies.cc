#include "drivers/plan/dependencies.h"

#include "drivers/base/console.h"
#include "drivers/packages/maven.h"
#include "drivers/packages/package_store.h"

namespace dawn {

absl::StatusOr<bool> PrepareDependencies(const Project& project,
                                         const Backend& backend,
                                         BuildOptions& options,
                                         ErrorLog& errors) {
  if (!project.has_src()) return true;
  ASSIGN_OR_RETURN(std::unique_ptr<PackageGraph> graph,
                   PackageStore().Resolve(project.folder));
  if (errors.Add(graph->diagnostics(), project.folder)) return false;
  for (const Package* package : graph->packages()) {
    for (const Listed& source : package->manifest.native_sources)
      options.stubs.push_back(
          {(package->folder / source.text).lexically_normal(),
           package->folder / "src"});
  }
  if (!backend.has_java()) return true;

  std::vector<std::string> coordinates = CoordinatesOf(*graph);
  ASSIGN_OR_RETURN(options.libraries, ResolveJars(coordinates));
  std::string lock_path = (project.folder / "dawn.lock").lexically_normal();
  if (std::error_code error; std::filesystem::exists(lock_path, error)) {
    ASSIGN_OR_RETURN(std::string lock, LockFor(coordinates));
    RETURN_IF_ERROR(CheckLock(lock_path, lock));
  }
  return true;
}

}  // namespace dawn
