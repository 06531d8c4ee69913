#include "drivers/watch/survey.h"

#include <filesystem>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "drivers/base/toolchain.h"
#include "drivers/packages/package_store.h"
#include "passes/lib/os/files.h"
#include "passes/load/manifest.h"
#include "passes/load/project.h"
#include "passes/load/source_file.h"
#include "re2/re2.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

class Surveyor {
 public:
  Survey Run(const Watched& watched) {
    for (const LoadOptions& options : watched.targets) AddTarget(options);
    for (const std::string& path : watched.others) {
      AddFile(path);
      for (const fs::path& file : AddTree(path)) {
        if (file.extension() == ".class") AddFile(file);
      }
    }
    for (const std::string& root : watched.trees) AddWholeTree(root);
    return std::move(survey_);
  }

 private:
  // A missing folder shows in the nearest one above it, when it is made.
  void AddFolder(fs::path folder) {
    folder = fs::absolute(folder / ".", error_);
    while (!fs::is_directory(folder, error_) && folder.has_relative_path())
      folder = folder.parent_path();
    survey_.folders.insert(fs::canonical(folder, error_));
  }

  void AddFile(const fs::path& file, std::optional<Digest> digest = {}) {
    std::string path = file.lexically_normal();
    if (survey_.files.contains(path)) return;
    if (!digest && fs::is_regular_file(file, error_))
      digest = DigestOf(ReadFile(file).value_or("unreadable"));
    survey_.files[path] = digest.value_or("");
    if (parents_.insert(file.parent_path()).second)
      AddFolder(file.has_parent_path() ? file.parent_path() : ".");
    if (fs::is_symlink(file, error_))
      AddFile(file.parent_path() / fs::read_symlink(file, error_));
  }

  // Adds a folder with those below it, and gives their files.
  std::vector<fs::path> AddTree(const fs::path& root) {
    AddFolder(root);
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator
             entry(root, fs::directory_options::skip_permission_denied, error_),
         end;
         entry != end; entry.increment(error_)) {
      if (absl::StartsWith(entry->path().filename().string(), ".")) {
        entry.disable_recursion_pending();
      } else if (entry->is_directory(error_)) {
        AddFolder(entry->path());
      } else {
        files.push_back(entry->path());
      }
    }
    return files;
  }

  // Its files may be large, so their times and sizes stand for their content.
  void AddWholeTree(const fs::path& root) {
    std::set<std::string> others = std::exchange(survey_.folders, {});
    for (const fs::path& file : AddTree(root)) {
      survey_.files.emplace(
          file.lexically_normal(),
          absl::StrCat(
              fs::last_write_time(file, error_).time_since_epoch().count(), " ",
              fs::file_size(file, error_)));
    }
    if (fs::is_directory(root, error_))
      survey_.whole_folders.insert(survey_.folders.begin(),
                                   survey_.folders.end());
    survey_.folders.merge(others);
    // It may be a link, or not be there yet.
    AddFile(root);
  }

  // With the headers that it may include from its package.
  void AddStub(const fs::path& file, const std::vector<fs::path>& folders) {
    if (!visited_.insert(fs::weakly_canonical(file, error_)).second) return;
    AddFile(file);
    if (!fs::is_regular_file(file, error_)) return;
    std::string text = ReadFile(file).value_or("");
    static const LazyRE2 kInclude = {R"(#\s*include\s*["<]([^">\n]+))",
                                     RE2::Latin1};
    re2::StringPiece rest(text);
    for (std::string name; RE2::FindAndConsume(&rest, *kInclude, &name);) {
      AddStub(file.parent_path() / name, folders);
      for (const fs::path& folder : folders) AddStub(folder / name, folders);
    }
  }

  // It follows the manifests itself, as `load` stops at one that is wrong.
  void AddPackage(const fs::path& folder) {
    if (!visited_.insert(fs::weakly_canonical(folder, error_)).second) return;
    AddTree(folder / "src");
    AddFile(folder / "dawn.toml");
    AddFile(folder / "dawn.lock");
    std::vector<Diagnostic> unheard;
    std::optional<std::string> text =
        ReadText(folder / "dawn.toml", "", unheard);
    if (!text) return;
    Manifest manifest = ParseManifest("", *text, unheard);
    for (const Listed& headers : manifest.include_folders)
      include_folders_.push_back(folder / headers.text);
    for (const Dependency& dependency : manifest.dependencies) {
      if (!dependency.path.empty()) AddPackage(folder / dependency.path);
    }
    std::vector<fs::path> folders = include_folders_;
    folders.push_back(folder / "src");
    for (const Listed& stub : manifest.native_sources)
      AddStub(folder / stub.text, folders);
  }

  void AddTarget(LoadOptions options) {
    fs::path target = options.target;
    Project project =
        target.extension() == ".dawn" && !fs::is_directory(target, error_)
            ? Project::Around(target)
            : Project{target, target / "src"};
    if (!options.std_folder.empty()) AddTree(options.std_folder);
    if (!target.empty() && project.has_src()) AddPackage(project.folder);

    options.package_store = PackageStore::Folder();
    options.shipped_packages = SharedPath("packages");
    LoadedProgram program = Load(options).value_or(LoadedProgram());
    for (size_t i = 0; i < program.sources.size(); ++i) {
      const Source& source = program.sources[i];
      AddFile(program.files[i], DigestOf(source.text));
      for (const Import& import : source.imports) {
        if (import.module.empty() && source.is_local)
          AddFile(project.module_root / (import.written.str() + ".dawn"));
      }
    }
    // These include the files that are not text.
    for (const Diagnostic& diagnostic : program.diagnostics)
      AddFile(project.folder / diagnostic.location.path);
    if (!project.entry.empty()) AddFile(project.entry);
  }

  Survey survey_;
  std::set<fs::path> parents_;
  std::set<fs::path> visited_;
  // Of the packages so far.
  std::vector<fs::path> include_folders_;
  std::error_code error_;
};

}  // namespace

Survey Survey::Of(const Watched& watched) { return Surveyor().Run(watched); }

std::vector<std::string> ChangedFiles(const Survey& before,
                                      const Survey& after) {
  std::vector<std::string> changed;
  for (const auto& [path, digest] : after.files) {
    auto old = before.files.find(path);
    if (old == before.files.end() ? !digest.empty() : old->second != digest)
      changed.push_back(path);
  }
  for (const auto& [path, digest] : before.files) {
    if (!digest.empty() && !after.files.contains(path)) changed.push_back(path);
  }
  return changed;
}

std::string DescribeChange(const std::vector<std::string>& changed) {
  return absl::StrCat(changed[0],
                      changed.size() > 1
                          ? absl::StrCat(" and ", changed.size() - 1, " more")
                          : "",
                      " changed");
}

}  // namespace dawn
