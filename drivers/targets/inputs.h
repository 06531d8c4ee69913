// What a build reads.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "drivers/base/console.h"
#include "drivers/packages/maven.h"
#include "drivers/plan/c_build.h"
#include "drivers/targets/options.h"
#include "passes/lib/os/process.h"
#include "passes/load/project.h"

namespace dawn {

// A C file that a package lists under `[native]`.
struct Stub {
  std::string path;
  // The package's src, where its headers are.
  std::string folder;
  std::string package;
  // Those of its package, and of all that the package depends on.
  std::vector<std::string> include_folders;
  std::vector<CLibrary> libraries;
};

struct Inputs {
  // A file or a project's folder, as the user named it. Empty for std's own
  // tests, and under a build system.
  std::string operand;
  Project project;
  std::vector<std::string> package_folders;
  std::vector<Stub> stubs;
  // Each before those that it may need.
  std::vector<CLibrary> c_libraries;
  std::vector<JavaLibrary> libraries;

  // A build system names every file itself. It gives either `load`'s flags for
  // the modules of one package, or the IR of the package that has the entry.
  Command listed_modules;
  std::string compiled_entry;
  // The IR of the other packages but std, each after its own dependencies.
  std::vector<std::string> dependencies;
  std::vector<std::string> java_indexes;
};

// Fetches what the project of `operand` depends on. Nothing when it logged
// errors.
absl::StatusOr<std::optional<Inputs>> GatherInputs(const std::string& operand,
                                                   const Project& project,
                                                   const Target& target,
                                                   ErrorLog& errors);

// With no manifest, a program depends on the shipped packages that it imports,
// and on those that are `also_imported`. Finding them reads every module, so a
// native build does that only once it needs stubs.
absl::StatusOr<Inputs> WithShippedPackages(
    Inputs inputs, const Target& target,
    std::set<std::string> also_imported = {});

// `--cp`, and then the libraries.
std::vector<std::string> WholeClassPath(const BuildOptions& options,
                                        const Inputs& inputs);

}  // namespace dawn
