// Finds a program's packages and modules, and orders them.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/syntax.h"

namespace dawn {

struct LoadOptions {
  // A file or a project's folder. Empty loads std alone.
  std::string target;
  // Loads std from source too, when not empty.
  std::string std_folder;
  // For the packages that state none.
  Edition edition = Edition::k098;
  // Loads only what the entry imports.
  bool closure_only = false;
  // When std is loaded alone: also loads std/test.
  bool std_tests = false;
  // The folders of unpacked archives, and of the toolchain's own packages.
  std::string package_store;
  std::string shipped_packages;
  // Modules to load though nothing imports them: `path` in the target's own
  // package, or `package:path`. One that does not exist is passed over.
  std::vector<std::string> extra_modules;
};

struct LoadedProgram {
  // Each after those that it imports.
  std::vector<Source> sources;
  std::vector<Diagnostic> diagnostics;
};

// Fails when the target is no Dawn file or project.
absl::StatusOr<LoadedProgram> Load(const LoadOptions& options);

}  // namespace dawn
