#include "drivers/targets/inputs.h"

#include <algorithm>
#include <filesystem>
#include <memory>

#include "drivers/base/toolchain.h"
#include "drivers/packages/package_store.h"
#include "drivers/targets/target.h"
#include "ir-schema/base/status.h"
#include "passes/load/loader.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

// Puts each package before those that it depends on.
void Prepend(const Package& package, std::vector<const Package*>& order) {
  if (std::ranges::count(order, &package) > 0) return;
  for (const auto& [alias, dependency] : package.dependencies)
    Prepend(*dependency, order);
  order.insert(order.begin(), &package);
}

// What the package and its dependencies give to each of its stubs.
Stub SurroundingsOf(const Package& own) {
  Stub stub{.folder = own.folder / "src", .package = own.name};
  std::vector<const Package*> order;
  Prepend(own, order);
  for (const Package* package : order) {
    const Manifest& manifest = package->manifest;
    // A compiler gives a meaning to a path that starts with `@`, `=` or `-`.
    for (const Listed& folder : manifest.include_folders)
      stub.include_folders.push_back("." / package->folder / folder.text);
    for (const Listed& name : manifest.libraries)
      stub.libraries.push_back({package->name, name.text});
    for (const Listed& name : manifest.pkg_config_names)
      stub.libraries.push_back({package->name, name.text, true});
  }
  return stub;
}

void AddPackages(const PackageGraph& graph, Inputs& inputs) {
  inputs.c_libraries = SurroundingsOf(*graph.packages()[0]).libraries;
  for (const Package* package : graph.packages()) {
    inputs.package_folders.push_back(package->folder);
    for (const Listed& source : package->manifest.native_sources)
      inputs.stubs.emplace_back(SurroundingsOf(*package)).path =
          (package->folder / source.text).lexically_normal();
  }
}

absl::Status AddJars(const PackageGraph& graph, Inputs& inputs) {
  std::vector<std::string> coordinates = CoordinatesOf(graph);
  ASSIGN_OR_RETURN(inputs.libraries, ResolveJars(coordinates));
  std::string lock_path =
      (inputs.project.folder / "dawn.lock").lexically_normal();
  if (std::error_code error; fs::exists(lock_path, error)) {
    ASSIGN_OR_RETURN(std::string lock, LockFor(coordinates));
    RETURN_IF_ERROR(CheckLock(lock_path, lock));
  }
  return absl::OkStatus();
}

bool HasManifest(const Project& project) {
  std::error_code error;
  return project.has_src() && fs::exists(project.folder / "dawn.toml", error);
}

// The build's own run of `load` reports any error.
void AddImportedPackages(const std::string& operand,
                         std::set<std::string>& names) {
  absl::StatusOr<LoadedProgram> program = Load(LoadOptions{
      .target = operand, .shipped_packages = SharedPath("packages")});
  if (!program.ok()) return;
  for (const Source& source : program->sources) {
    if (!source.is_local) names.insert(source.package.str());
  }
}

}  // namespace

absl::StatusOr<Inputs> WithShippedPackages(
    Inputs inputs, const Target& target, std::set<std::string> also_imported) {
  if (inputs.operand.empty() || HasManifest(inputs.project)) return inputs;
  AddImportedPackages(inputs.operand, also_imported);
  if (also_imported.empty()) return inputs;
  std::string manifest = ManifestOfShipped(
      SharedPath("packages"),
      [&](const std::string& name) { return also_imported.contains(name); });
  ASSIGN_OR_RETURN(std::unique_ptr<PackageGraph> graph,
                   PackageStore().Resolve(inputs.project.folder, manifest));
  if (!graph->diagnostics().empty()) return inputs;
  inputs.stubs.clear();
  AddPackages(*graph, inputs);
  if (target.has_java) {
    ASSIGN_OR_RETURN(inputs.libraries, ResolveJars(CoordinatesOf(*graph)));
  }
  return inputs;
}

absl::StatusOr<std::optional<Inputs>> GatherInputs(const std::string& operand,
                                                   const Project& project,
                                                   const Target& target,
                                                   ErrorLog& errors) {
  Inputs inputs{operand, project};
  if (project.has_src()) {
    ASSIGN_OR_RETURN(std::unique_ptr<PackageGraph> graph,
                     PackageStore().Resolve(project.folder));
    if (errors.Add(graph->diagnostics(), project.folder)) return std::nullopt;
    AddPackages(*graph, inputs);
    if (target.has_java) RETURN_IF_ERROR(AddJars(*graph, inputs));
  }
  // These two name their jars and stubs to a pass.
  if (target.has_java || &target == &kWasmTarget) {
    ASSIGN_OR_RETURN(inputs, WithShippedPackages(inputs, target));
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
