// Finds a program's packages and modules, and orders them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "ir-schema/syntax/syntax.h"

namespace dawn {

// Texts that stand in for files, by canonical path. A file need not exist.
using UnsavedFiles = std::map<std::string, std::string>;

struct LoadOptions {
  // A file or a project's folder. Empty loads std alone.
  std::string target;
  // Loads std from source too, when not empty.
  std::string std_folder;
  // For the packages that state none.
  Edition edition = kDefaultEdition;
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
  const UnsavedFiles* unsaved = nullptr;
};

struct LoadedProgram {
  // Each after those that it imports.
  std::vector<Source> sources;
  // The path that each was read from.
  std::vector<std::string> files;
  std::vector<Diagnostic> diagnostics;
  // The folder of the target's own modules, under "", and of each dependency's,
  // under its alias.
  std::map<std::string, std::string> module_roots;
};

// One package, whose files a build system lists, and whose dependencies it has
// compiled already.
struct ListedPackage {
  std::string name;
  Edition edition = kDefaultEdition;
  // By module path.
  std::map<std::string, std::string> files;
  // The path of the module that has `main`, if there is one.
  std::string entry;
  // The modules that it may import, such as "json:parser".
  std::vector<Symbol> compiled;
};

LoadedProgram Load(const ListedPackage& package);

// Fails when the target is no Dawn file or project.
absl::StatusOr<LoadedProgram> Load(const LoadOptions& options);

// The paths that a source's `use` lines spell. Also sets `uses_java`.
std::vector<std::string> ImportedPaths(Source& source);

}  // namespace dawn
