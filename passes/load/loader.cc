#include "passes/load/loader.h"

#include <algorithm>
#include <deque>
#include <map>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "ir-schema/std_table.h"
#include "passes/lib/base/command_line.h"
#include "passes/lib/lexer/lexer.h"
#include "passes/load/find_imports.h"
#include "passes/load/packages.h"
#include "passes/load/project.h"
#include "passes/load/source_file.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

// Where a package's modules are.
struct Root {
  std::string name;
  Edition edition = kDefaultEdition;
  fs::path module_root;
  // The module root, as diagnostics show it.
  fs::path shown_root;
  // What a panic's path starts with.
  fs::path position_root;
  bool is_local = false;
  std::map<std::string, const Root*> dependencies;
  // Null unless a build system lists its files.
  const ListedPackage* listed = nullptr;
  // What the file system has said so far, by module path.
  mutable absl::flat_hash_map<std::string, bool> has_module;
};

class Loader {
 public:
  explicit Loader(const LoadOptions& options) : options_(options) {}

  absl::StatusOr<LoadedProgram> Run() {
    if (!options_.std_folder.empty()) RETURN_IF_ERROR(LoadStd());
    if (!options_.target.empty()) RETURN_IF_ERROR(LoadTarget());
    return std::move(program_);
  }

  LoadedProgram Run(const ListedPackage& package) {
    Root& root = roots_.emplace_back(Root{.name = package.name,
                                          .edition = package.edition,
                                          .is_local = true,
                                          .listed = &package});
    if (!package.entry.empty()) entry_ = ModuleName(root, package.entry);
    for (const auto& [module, file] : package.files) {
      if (module == package.entry || CheckModulePath(root, module))
        Visit(root, module);
    }
    return std::move(program_);
  }

 private:
  void Error(Code code, Location location, std::string message,
             std::string hint = "") {
    program_.diagnostics.push_back(MakeDiagnostic(
        code, std::move(location), std::move(message), std::move(hint)));
  }

  absl::Status LoadStd() {
    std::error_code error;
    if (!fs::exists(fs::path(options_.std_folder) / "prelude.dawn", error))
      return Failure(options_.std_folder,
                     " is not a standard library: it has no prelude.dawn");
    std_ = &roots_.emplace_back(Root{.name = "std",
                                     .module_root = options_.std_folder,
                                     .shown_root = "std",
                                     .position_root = "std",
                                     .is_local = options_.target.empty()});
    // Each of these is implicitly imported by what comes after it.
    for (Std module : {Std::kCoreModule, Std::kOperatorsModule,
                       Std::kVectorModule, Std::kPreludeModule})
      Visit(*std_, NameOf(module).str().substr(kStdPackage.size() + 1));
    for (const std::string& module : ListModules(std_->module_root)) {
      if (!absl::StartsWith(module, "test/") || options_.std_tests)
        Visit(*std_, module);
    }
    return absl::OkStatus();
  }

  absl::Status LoadTarget() {
    ASSIGN_OR_RETURN(Project project, Unsaved(options_.target) != nullptr
                                          ? Project::Around(options_.target)
                                          : Project::Find(options_.target));
    std::error_code error;
    auto absolute = [&](const fs::path& path) {
      return fs::absolute(path, error).lexically_normal();
    };
    fs::path shown_root = project.has_src() ? "src" : "";
    Root& root = roots_.emplace_back(Root{.edition = options_.edition,
                                          .module_root = project.module_root,
                                          .shown_root = shown_root,
                                          .position_root = shown_root,
                                          .is_local = true});
    if (project.has_src()) AddPackages(project.folder, root);
    if (!project.has_src() || !fs::exists(project.folder / "dawn.toml", error))
      unmanaged_ = &root;
    // Without its dependencies, each import would be one more error.
    if (!program_.diagnostics.empty()) return absl::OkStatus();

    std::string entry = absolute(project.entry)
                            .lexically_relative(absolute(project.module_root))
                            .replace_extension()
                            .generic_string();
    entry_ = ModuleName(root, entry);
    program_.module_roots[""] = root.module_root;
    for (const auto& [alias, dependency] : root.dependencies)
      program_.module_roots[alias] = dependency->module_root;
    if (fs::exists(project.entry, error) || Unsaved(project.entry) != nullptr)
      Visit(root, entry);
    for (const std::string& name : options_.extra_modules)
      VisitExtra(root, name);
    if (!project.target_is_folder || options_.closure_only)
      return absl::OkStatus();
    for (const std::string& module : ModulesOf(root)) {
      if (CheckModulePath(root, module)) Visit(root, module);
    }
    return absl::OkStatus();
  }

  // Null when the file is to be read.
  const std::string* Unsaved(const fs::path& file) const {
    if (options_.unsaved == nullptr) return nullptr;
    std::error_code error;
    auto found = options_.unsaved->find(fs::weakly_canonical(file, error));
    return found == options_.unsaved->end() ? nullptr : &found->second;
  }

  std::vector<std::string> ModulesOf(const Root& package) const {
    std::vector<std::string> modules = ListModules(package.module_root);
    if (options_.unsaved == nullptr) return modules;
    std::error_code error;
    std::string folder = fs::weakly_canonical(package.module_root, error) / "";
    for (const auto& [file, text] : *options_.unsaved) {
      if (absl::StartsWith(file, folder) && !fs::exists(file, error))
        modules.push_back(
            fs::path(file.substr(folder.size())).replace_extension());
    }
    return modules;
  }

  void VisitExtra(const Root& own, const std::string& name) {
    std::vector<std::string> parts = absl::StrSplit(name, ':');
    for (const Root& package : roots_) {
      if ((parts.size() == 1 ? &package == &own : package.name == parts[0]) &&
          absl::c_linear_search(ListModules(package.module_root), parts.back()))
        Visit(package, parts.back());
    }
  }

  bool CheckModulePath(const Root& package, const std::string& module) {
    Location location{ShownFile(package, module)};
    std::vector<std::string> segments = absl::StrSplit(module, '/');
    if (segments.size() > 1 && segments[0] == "std") {
      Error(Code::kBadModulePath, location,
            "src/std is reserved for the standard library",
            "rename the folder");
    } else if (!std::all_of(segments.begin(), segments.end(),
                            [](const std::string& segment) {
                              return IsPathSegment(segment);
                            })) {
      Error(Code::kBadModulePath, location,
            Quoted(module) + " cannot be a module's path",
            "name files and folders with lower-case letters, digits and `_`");
    } else {
      return true;
    }
    return false;
  }

  absl::StatusOr<fs::path> FindArchive(const Dependency& dependency) const {
    fs::path folder = FolderInStore(options_.package_store, dependency.hash);
    if (std::error_code error;
        !options_.package_store.empty() && fs::is_directory(folder, error))
      return folder;
    return Failure(
        "this archive is not under `--packages`: `load` fetches nothing, so "
        "run `dawnc check` first");
  }

  void AddPackages(const fs::path& folder, Root& own,
                   const std::optional<std::string>& manifest = std::nullopt) {
    PackagePlaces places{[this](const Dependency& dependency) {
                           return FindArchive(dependency);
                         },
                         options_.shipped_packages};
    PackageGraph graph(folder, places, manifest);
    program_.diagnostics.insert(program_.diagnostics.end(),
                                graph.diagnostics().begin(),
                                graph.diagnostics().end());
    if (!graph.diagnostics().empty()) return;
    std::map<const Package*, Root*> roots;
    for (const Package* package : graph.packages()) {
      Root* root = roots.empty()
                       ? &own
                       : &roots_.emplace_back(Root{
                             .module_root = package->folder / "src",
                             .shown_root = package->shown_folder / "src",
                             .position_root = fs::path(package->name) / "src"});
      root->name = package->name;
      root->edition = package->manifest.edition.value_or(options_.edition);
      roots[package] = root;
    }
    for (const Package* package : graph.packages()) {
      for (const auto& [alias, dependency] : package->dependencies)
        roots[package]->dependencies[alias] = roots[dependency];
    }
  }

  static Symbol ModuleName(const Root& package, std::string path) {
    // Only an entry file's name can hold these, which would read as separators.
    for (char& c : path) {
      if (c == '.' || c == ':' || c < ' ') c = '-';
    }
    return Symbol(package.name.empty() ? path
                                       : absl::StrCat(package.name, ":", path));
  }

  // Relative to the package's roots.
  static std::string FileOf(const Root& package, const std::string& module) {
    return package.listed != nullptr ? package.listed->files.at(module)
                                     : module + ".dawn";
  }

  // Loads a module after its imports.
  void Visit(const Root& package, const std::string& module) {
    Symbol name = ModuleName(package, module);
    if (!is_loaded_.emplace(name, false).second) return;
    std::string file = FileOf(package, module);
    Source source{
        .module = name,
        .package = Symbol(package.name),
        .path = (package.shown_root / file).string(),
        .position_path = &package == std_ && !absl::StartsWith(module, "test/")
                             ? ""
                             : (package.position_root / file).string(),
        .edition = package.edition,
        .is_entry = name == entry_,
        .is_local = package.is_local};
    fs::path path = package.module_root / file;
    const std::string* unsaved = Unsaved(path);
    std::optional<std::string> text =
        unsaved != nullptr ? *unsaved
                           : ReadText(path, source.path, program_.diagnostics);
    if (text) {
      source.text = *std::move(text);
      chain_.push_back(name);
      for (const WrittenImport& import :
           FindImports(source, source.uses_java)) {
        if (std::optional<Import> resolved = Resolve(package, source, import))
          source.imports.push_back(*resolved);
      }
      chain_.pop_back();
      program_.sources.push_back(std::move(source));
      program_.files.push_back(path);
    }
    is_loaded_[name] = true;
  }

  static Import AmongCompiled(const ListedPackage& package,
                              const std::string& path) {
    std::vector<std::string> known;
    for (Symbol module : package.compiled) {
      known.push_back(absl::StrReplaceAll(module.str(), {{":", "/"}}));
      if (known.back() == path) return {Symbol(path), module};
    }
    for (const auto& [module, file] : package.files) known.push_back(module);
    std::string closest = ClosestName(path, known);
    return {Symbol(path), Symbol(),
            closest.empty() ? "add its file to `srcs`, or its library to `deps`"
                            : "did you mean " + Quoted(closest) + "?"};
  }

  // A program with no manifest can import the packages that ship with the
  // toolchain, where it has no module or folder of that name. Otherwise null.
  const Root* ShippedFor(const Root& from, const std::string& name) {
    std::error_code error;
    if (&from != unmanaged_ || options_.shipped_packages.empty() ||
        HasModule(from, name) || fs::exists(from.module_root / name, error) ||
        fs::exists(from.module_root / (name + ".dawn"), error))
      return nullptr;
    if (shipped_ == nullptr) {
      shipped_ = &roots_.emplace_back();
      AddPackages(from.module_root, *shipped_,
                  ManifestOfShipped(options_.shipped_packages,
                                    [](const std::string&) { return true; }));
    }
    auto found = shipped_->dependencies.find(name);
    return found == shipped_->dependencies.end() ? nullptr : found->second;
  }

  bool HasModule(const Root& package, const std::string& module) const {
    if (package.listed != nullptr)
      return package.listed->files.contains(module);
    auto [known, is_new] = package.has_module.try_emplace(module);
    if (!is_new) return known->second;
    fs::path file = package.module_root / (module + ".dawn");
    std::error_code error;
    return known->second =
               fs::is_regular_file(file, error) || Unsaved(file) != nullptr;
  }

  static std::string ShownFile(const Root& package, const std::string& module) {
    return (package.shown_root / FileOf(package, module)).string();
  }

  // Describes each module that an import's path may stand for.
  std::vector<std::string> MeaningsOf(const Root& from,
                                      const std::string& path) const {
    std::vector<std::string> meanings;
    if (HasModule(from, path)) meanings.push_back(ShownFile(from, path));
    std::pair<std::string, std::string> parts =
        absl::StrSplit(path, absl::MaxSplits('/', 1));
    if (parts.second.empty()) return meanings;
    // A lone file's folder is no package, and may hold anything.
    if (parts.first == "std" && &from != std_ && !from.shown_root.empty())
      meanings.emplace_back("one of the standard library");
    if (auto dependency = from.dependencies.find(parts.first);
        dependency != from.dependencies.end() &&
        HasModule(*dependency->second, parts.second))
      meanings.push_back(ShownFile(*dependency->second, parts.second));
    if (from.listed == nullptr) return meanings;
    for (Symbol module : from.listed->compiled) {
      std::string meaning = Quoted(module) + " of a library in `deps`";
      if (absl::StrReplaceAll(module.str(), {{":", "/"}}) == path &&
          !absl::c_linear_search(meanings, meaning))
        meanings.push_back(meaning);
    }
    return meanings;
  }

  // Nothing when the import has a diagnostic.
  std::optional<Import> Resolve(const Root& from, const Source& source,
                                const WrittenImport& import) {
    Symbol written(import.path);
    std::pair<std::string, std::string> parts =
        absl::StrSplit(import.path, absl::MaxSplits('/', 1));
    const Root* package = &from;
    std::string module = import.path;
    if (std::vector<std::string> meanings = MeaningsOf(from, import.path);
        meanings.size() > 1) {
      Error(Code::kBadModulePath,
            Reporter(source.path, source.text).Locate(import.span),
            absl::StrCat(Quoted(import.path), " names two modules: ",
                         meanings[0], " and ", meanings[1]),
            parts.first == "std" || from.listed != nullptr
                ? "rename one of them"
                : "rename the folder, or the dependency's key in dawn.toml");
      return std::nullopt;
    }
    if (parts.first == "std" && !parts.second.empty()) {
      // `check` knows which of std's modules a program may import.
      if (&from != std_) return Import{written, Symbol("std:" + parts.second)};
      module = parts.second;
    } else if (auto dependency = from.dependencies.find(parts.first);
               dependency != from.dependencies.end() && !parts.second.empty()) {
      package = dependency->second;
      module = parts.second;
    } else if (from.listed != nullptr && !from.listed->files.contains(module)) {
      return AmongCompiled(*from.listed, import.path);
    } else if (const Root* shipped = HasModule(from, module)
                                         ? nullptr
                                         : ShippedFor(from, parts.first)) {
      package = shipped;
      module = parts.second;
    }
    if (!HasModule(*package, module)) {
      if (package != &from && HasModule(from, import.path))
        return Import{written, Symbol(),
                      absl::StrCat("the dependency ", Quoted(parts.first),
                                   " hides ", ShownFile(from, import.path),
                                   ": rename the folder, or the dependency's "
                                   "key in dawn.toml")};
      std::string closest =
          ClosestName(module, ListModules(package->module_root));
      std::string hint =
          closest.empty()
              ? absl::StrCat("it would be the file ",
                             (package->shown_root / module).string(),
                             ".dawn; a module of the standard library starts "
                             "with `std/`")
              : absl::StrCat(
                    "did you mean `",
                    import.path.substr(0, import.path.size() - module.size()),
                    closest, "`?");
      return Import{written, Symbol(), hint};
    }
    Symbol name = ModuleName(*package, module);
    Visit(*package, module);
    if (is_loaded_[name]) return Import{written, name};
    std::string cycle;
    for (auto step = std::find(chain_.begin(), chain_.end(), name);
         step != chain_.end(); ++step)
      absl::StrAppend(&cycle, step->str(), " -> ");
    Error(Code::kImportCycle,
          Reporter(source.path, source.text).Locate(import.span),
          absl::StrCat("these modules import each other: ", cycle, name.str()),
          "move what they share into a module of its own");
    return std::nullopt;
  }

  const LoadOptions& options_;
  LoadedProgram program_;
  std::deque<Root> roots_;
  Root* std_ = nullptr;
  // The target, if it has no manifest; and what depends on all shipped
  // packages.
  const Root* unmanaged_ = nullptr;
  Root* shipped_ = nullptr;
  Symbol entry_;
  // False while a module's imports are being loaded.
  absl::flat_hash_map<Symbol, bool> is_loaded_;
  std::vector<Symbol> chain_;
};

}  // namespace

absl::StatusOr<LoadedProgram> Load(const LoadOptions& options) {
  return Loader(options).Run();
}

LoadedProgram Load(const ListedPackage& package) {
  LoadOptions none;
  return Loader(none).Run(package);
}

std::vector<std::string> ImportedPaths(Source& source) {
  std::vector<std::string> paths;
  source.uses_java = false;
  for (WrittenImport& import : FindImports(source, source.uses_java))
    paths.push_back(std::move(import.path));
  return paths;
}

}  // namespace dawn
