#include "drivers/targets/inputs.h"

#include <filesystem>
#include <memory>

#include "drivers/packages/package_store.h"
#include "drivers/targets/target.h"
#include "ir-schema/base/status.h"

namespace dawn {

absl::StatusOr<std::optional<Inputs>> GatherInputs(const std::string& operand,
                                                   const Project& project,
                                                   const Target& target,
                                                   ErrorLog& errors) {
  Inputs inputs{operand, project};
  if (!project.has_src()) return inputs;
  ASSIGN_OR_RETURN(std::unique_ptr<PackageGraph> graph,
                   PackageStore().Resolve(project.folder));
  if (errors.Add(graph->diagnostics(), project.folder)) return std::nullopt;
  for (const Package* package : graph->packages()) {
    inputs.package_folders.push_back(package->folder);
    for (const Listed& source : package->manifest.native_sources)
      inputs.stubs.push_back(
          {(package->folder / source.text).lexically_normal(),
           package->folder / "src"});
  }
  if (!target.has_java) return inputs;

  std::vector<std::string> coordinates = CoordinatesOf(*graph);
  ASSIGN_OR_RETURN(inputs.libraries, ResolveJars(coordinates));
  std::string lock_path = (project.folder / "dawn.lock").lexically_normal();
  if (std::error_code error; std::filesystem::exists(lock_path, error)) {
    ASSIGN_OR_RETURN(std::string lock, LockFor(coordinates));
    RETURN_IF_ERROR(CheckLock(lock_path, lock));
  }
  return inputs;
}

std::vector<std::string> WholeClassPath(const BuildOptions& options,
                                        const Inputs& inputs) {
  std::vector<std::string> all = options.class_path;
  for (const JavaLibrary& library : inputs.libraries)
    all.push_back(library.path);
  return all;
}

}  // namespace dawn
