#include "drivers/doc/examine.h"

#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "drivers/base/toolchain.h"
#include "drivers/packages/package_store.h"
#include "passes/lib/os/files.h"
#include "passes/load/packages.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

void AddModulesIfShipped(const Package& package, LoadOptions& options) {
  if (std::error_code error;
      !fs::equivalent(package.folder / "..", SharedPath("packages"), error))
    return;
  for (const std::string& module : ListModules(package.folder / "src")) {
    if (!absl::StartsWith(module, "test/") && !absl::EndsWith(module, "_test"))
      options.extra_modules.push_back(package.name + ":" + module);
  }
}

}  // namespace

absl::StatusOr<Examined> Examine(const Project& project, LoadOptions options) {
  Examined examined;
  if (project.has_src()) {
    ASSIGN_OR_RETURN(std::unique_ptr<PackageGraph> graph,
                     PackageStore().Resolve(project.folder));
    examined.errors = graph->diagnostics();
    if (!examined.errors.empty()) return examined;
    for (const Package* package : graph->packages())
      AddModulesIfShipped(*package, options);
  }
  ASSIGN_OR_RETURN(examined.analysis, Analysis::Open(options));
  RETURN_IF_ERROR(examined.analysis->Refresh());
  for (const auto& [file, error] : examined.analysis->Errors())
    examined.errors.push_back(error);
  return examined;
}

// They are the dependencies of a project that has no modules.
absl::StatusOr<Examined> ExamineShipped(LoadOptions options,
                                        const std::string& sought) {
  std::string first = absl::StrReplaceAll(
      sought.substr(0, sought.find_first_of("./")), {{"-", "_"}});
  bool is_named = false;
  std::string manifest =
      ManifestOfShipped(SharedPath("packages"), [&](const std::string& name) {
        is_named = is_named || name == first;
        return name == first;
      });
  if (!is_named)
    manifest = ManifestOfShipped(SharedPath("packages"),
                                 [](const std::string&) { return true; });
  ScratchFolder scratch;
  RETURN_IF_ERROR(scratch.Make());
  RETURN_IF_ERROR(WriteFile(scratch.path() / "dawn.toml", manifest));
  std::error_code error;
  fs::create_directory(scratch.path() / "src", error);
  options.target = scratch.path();
  ASSIGN_OR_RETURN(Project project, Project::Find(options.target));
  return Examine(project, options);
}

}  // namespace dawn
