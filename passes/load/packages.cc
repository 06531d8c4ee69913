#include "passes/load/packages.h"

#include <set>

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/os/files.h"
#include "passes/load/source_file.h"
#include "passes/load/url.h"

namespace dawn {
namespace fs = std::filesystem;

fs::path FolderInStore(const fs::path& store, const std::string& hash) {
  return store / ("d1-" + hash.substr(hash.find(':') + 1));
}

std::string ManifestOfShipped(
    const fs::path& shipped,
    const std::function<bool(const std::string&)>& is_wanted) {
  std::set<std::string> folders;
  std::error_code error;
  for (fs::directory_iterator entry(shipped, error), end; entry != end;
       entry.increment(error))
    folders.insert(entry->path().filename());
  std::string manifest = "schema = 1\nname = \"shipped\"\n[deps]\n";
  for (const std::string& folder : folders) {
    std::string name = absl::StrReplaceAll(folder, {{"-", "_"}});
    if (is_wanted(name))
      absl::StrAppend(&manifest, name, " = { shipped = \"", folder, "\" }\n");
  }
  return manifest;
}

PackageGraph::PackageGraph(const fs::path& root, const PackagePlaces& places,
                           const std::optional<std::string>& root_manifest)
    : places_(places) {
  std::error_code error;
  Package& own = all_.emplace_back(Package{.folder = root});
  by_folder_[fs::weakly_canonical(root, error)] = &own;
  ReadManifest(own, root_manifest);
  best_by_name_[own.name] = &own;
  // The list grows as it is read.
  for (size_t i = 0; i < all_.size(); ++i) {
    for (const Dependency& dependency : all_[i].manifest.dependencies)
      all_[i].dependencies[dependency.alias] = Open(all_[i], dependency);
  }
  std::vector<const Package*> chain;
  if (diagnostics_.empty()) Choose(own, chain);
}

void PackageGraph::Error(const Dependency& dependency, std::string message,
                         std::string hint) {
  diagnostics_.push_back(MakeDiagnostic(Code::kBadManifest, dependency.location,
                                        WithoutSecrets(std::move(message)),
                                        std::move(hint)));
}

void PackageGraph::ReadManifest(Package& package,
                                std::optional<std::string> text) {
  std::error_code error;
  if (!text && !fs::exists(package.folder / "dawn.toml", error)) return;
  std::string shown = (package.shown_folder / "dawn.toml").lexically_normal();
  if (!text) text = ReadText(package.folder / "dawn.toml", shown, diagnostics_);
  if (!text) return;
  package.manifest = ParseManifest(shown, *text, diagnostics_);
  if (!package.manifest.name.empty()) package.name = package.manifest.name;
  package.version = package.manifest.version.value_or(package.version);
  for (const Listed& source : package.manifest.native_sources) {
    if (!fs::is_regular_file(package.folder / source.text, error))
      diagnostics_.push_back(MakeDiagnostic(Code::kBadManifest, source.location,
                                            "there is no file " + source.text));
  }
  // An absolute one may be missing where the package is built for the JVM.
  for (const Listed& folder : package.manifest.include_folders) {
    if (folder.text[0] != '/' &&
        !fs::is_directory(package.folder / folder.text, error))
      diagnostics_.push_back(
          MakeDiagnostic(Code::kBadManifest, folder.location,
                         "there is no folder " + folder.text));
  }
}

std::optional<Package> PackageGraph::Locate(const Package& user,
                                            const Dependency& dependency) {
  std::error_code error;
  Package package{.name = dependency.alias,
                  .version = dependency.version.value_or(Version())};
  std::string missing;
  if (dependency.is_archive()) {
    absl::StatusOr<fs::path> archive = places_.find_archive(dependency);
    if (!archive.ok()) {
      diagnostics_.push_back(
          MakeDiagnostic(Code::kBadArchive, dependency.location,
                         std::string(archive.status().message())));
      return std::nullopt;
    }
    package.archive = fs::weakly_canonical(*archive, error);
    package.folder = package.archive / dependency.subdir;
    package.shown_folder =
        absl::StrCat(dependency.alias, "@", Print(package.version));
    missing = "the archive has no package at " +
              (dependency.subdir.empty() ? "its top" : dependency.subdir);
  } else if (!dependency.shipped.empty()) {
    package.folder = places_.shipped / dependency.shipped;
    package.shown_folder = dependency.shipped + "@toolchain";
    missing = "no package " + Quoted(dependency.shipped) +
              " ships with this toolchain";
  } else {
    package.archive = user.archive;
    package.folder = user.folder / dependency.path;
    package.shown_folder =
        user.archive.empty()
            ? (user.shown_folder / dependency.path).lexically_normal()
            : user.shown_folder / dependency.alias;
    missing = "there is no package at " + dependency.path;
  }
  package.folder = fs::weakly_canonical(package.folder, error);
  if (!package.archive.empty() &&
      !StaysInside(package.folder.lexically_relative(package.archive))) {
    Error(dependency, "this path leaves the archive that the package came in");
  } else if (!fs::is_directory(package.folder / "src", error)) {
    Error(dependency, missing,
          dependency.path.empty() ? ""
                                  : "a package is a folder with src/ in it; a "
                                    "relative path starts at this manifest");
  } else {
    return package;
  }
  return std::nullopt;
}

Package* PackageGraph::Open(const Package& user, const Dependency& dependency) {
  std::optional<Package> located = Locate(user, dependency);
  if (!located) return nullptr;
  auto [entry, is_new] = by_folder_.emplace(located->folder, nullptr);
  if (is_new) {
    entry->second = &all_.emplace_back(*std::move(located));
    ReadManifest(*entry->second, std::nullopt);
    Offer(*entry->second, dependency);
  }
  const std::optional<Version>& stated = entry->second->manifest.version;
  if (dependency.version && stated && *stated != *dependency.version)
    Error(dependency,
          absl::StrCat("this asks for version ", Print(*dependency.version),
                       ", but the archive holds ", Print(*stated)));
  return entry->second;
}

// A folder stands in for every archive of its package, so that a fix can be
// tried.
void PackageGraph::Offer(Package& package, const Dependency& dependency) {
  Package*& best = best_by_name_.emplace(package.name, &package).first->second;
  if (best == &package) return;
  if (best->archive.empty() && package.archive.empty()) {
    Error(dependency,
          absl::StrCat("two different folders are both the package `",
                       package.name, "`"),
          "a program holds one copy of each package: point every manifest at "
          "the same folder");
  } else if (!best->archive.empty() &&
             (package.archive.empty() || package.version > best->version)) {
    best = &package;
  }
}

void PackageGraph::Choose(Package& package,
                          std::vector<const Package*>& chain) {
  if (absl::c_linear_search(chosen_, &package)) return;
  chosen_.push_back(&package);
  chain.push_back(&package);
  for (const Dependency& dependency : package.manifest.dependencies) {
    Package*& used = package.dependencies[dependency.alias];
    used = best_by_name_[used->name];
    auto start = absl::c_find(chain, used);
    if (start == chain.end()) {
      Choose(*used, chain);
      continue;
    }
    std::string cycle = absl::StrJoin(
        start, chain.end(), " -> ",
        [](std::string* out, const Package* step) { *out += step->name; });
    diagnostics_.push_back(MakeDiagnostic(
        Code::kImportCycle, dependency.location,
        absl::StrCat("these packages depend on each other: ", cycle, " -> ",
                     used->name)));
  }
  chain.pop_back();
}

}  // namespace dawn
