// The packages of a program: one of each name, at the highest version that any
// manifest asks for (spec 10.1).
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "ir-schema/base/status.h"
#include "passes/load/manifest.h"

namespace dawn {

struct Package {
  Manifest manifest;
  // The manifest's, or else the alias that it was first reached by.
  std::string name;
  std::filesystem::path folder;
  // As diagnostics show it: relative to the root, or `name@version`.
  std::filesystem::path shown_folder;
  // Of a package from an archive, the archive's whole tree. Otherwise empty.
  std::filesystem::path archive;
  Version version{};
  std::map<std::string, Package*> dependencies;
};

struct PackagePlaces {
  // Gives the folder that holds the files of a dependency's archive.
  std::function<absl::StatusOr<std::filesystem::path>(const Dependency&)>
      find_archive;
  // Holds the packages that ship with the toolchain.
  std::filesystem::path shipped;
};

// Where an archive with that hash is kept, under `store`.
std::filesystem::path FolderInStore(const std::filesystem::path& store,
                                    const std::string& hash);

// The manifest of a program that has none, and depends on those of the packages
// in the folder `shipped` whose names are wanted.
std::string ManifestOfShipped(
    const std::filesystem::path& shipped,
    const std::function<bool(const std::string&)>& is_wanted);

class PackageGraph {
 public:
  // `root_manifest` stands for the text of the root's dawn.toml.
  PackageGraph(const std::filesystem::path& root, const PackagePlaces& places,
               const std::optional<std::string>& root_manifest = std::nullopt);

  // The root comes first. They are sound only when there are no diagnostics.
  const std::vector<const Package*>& packages() const { return chosen_; }
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  void Error(const Dependency& dependency, std::string message,
             std::string hint = "");
  void ReadManifest(Package& package, std::optional<std::string> text);
  // Null after a diagnostic.
  Package* Open(const Package& user, const Dependency& dependency);
  std::optional<Package> Locate(const Package& user,
                                const Dependency& dependency);
  void Offer(Package& package, const Dependency& dependency);
  void Choose(Package& package, std::vector<const Package*>& chain);

  PackagePlaces places_;
  // Every version that some manifest asks for.
  std::deque<Package> all_;
  std::map<std::filesystem::path, Package*> by_folder_;
  std::map<std::string, Package*> best_by_name_;
  std::vector<const Package*> chosen_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace dawn
