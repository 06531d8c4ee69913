#include "passes/load/loader.h"

#include <algorithm>
#include <deque>
#include <map>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "passes/lib/command_line.h"
#include "passes/lib/files.h"
#include "passes/lib/lexer.h"
#include "passes/lib/std_names.h"
#include "passes/load/manifest.h"
#include "passes/load/project.h"
#include "passes/load/source_file.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

struct Package {
  std::string name;
  Edition edition = Edition::k098;
  fs::path folder;
  fs::path module_root;
  // The folder and the module root, as diagnostics show them.
  fs::path shown_folder;
  fs::path shown_root;
  // What a panic's path starts with.
  fs::path position_root;
  bool is_local = false;
  bool is_reading_dependencies = false;
  // Null for a dependency that has a diagnostic.
  std::map<std::string, Package*> dependencies;
};

struct WrittenImport {
  std::string path;
  Span span;
};

// `use` is a keyword, so finding imports needs no parser.
std::vector<WrittenImport> FindImports(const Source& source, bool& uses_java) {
  Reporter unheard(source.path, source.text);
  std::vector<Token> tokens = Lex(source.text, source.edition, unheard);
  auto is_segment = [](const Token& token) {
    return token.kind == TokenKind::kName ||
           token.kind == TokenKind::kUpperName ||
           token.kind == TokenKind::kKeyword;
  };
  std::vector<WrittenImport> imports;
  for (size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (!tokens[i].Is("use") ||
        (i > 0 && tokens[i - 1].kind != TokenKind::kNewline) ||
        !is_segment(tokens[i + 1]))
      continue;
    if (tokens[i + 2].kind == TokenKind::kStringOpen) {
      uses_java = true;
      continue;
    }
    WrittenImport import{tokens[i + 1].text, tokens[i + 1].span};
    for (i += 2; tokens[i].Is("/") && is_segment(tokens[i + 1]); i += 2) {
      absl::StrAppend(&import.path, "/", tokens[i + 1].text);
      import.span.end = tokens[i + 1].span.end;
    }
    imports.push_back(import);
  }
  return imports;
}

// The module paths under `root`, sorted. Hidden files are editors' litter.
std::vector<std::string> ListModules(const fs::path& root) {
  std::vector<std::string> modules;
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(root, fs::directory_options::skip_permission_denied, error),
       end;
       entry != end; entry.increment(error)) {
    if (absl::StartsWith(entry->path().filename().string(), ".")) {
      entry.disable_recursion_pending();
    } else if (entry->path().extension() == ".dawn" &&
               entry->is_regular_file(error)) {
      modules.push_back(entry->path()
                            .lexically_relative(root)
                            .replace_extension()
                            .generic_string());
    }
  }
  std::sort(modules.begin(), modules.end());
  return modules;
}

class Loader {
 public:
  explicit Loader(const LoadOptions& options) : options_(options) {}

  absl::StatusOr<LoadedProgram> Run() {
    if (!options_.std_folder.empty()) RETURN_IF_ERROR(LoadStd());
    if (!options_.target.empty()) RETURN_IF_ERROR(LoadTarget());
    return std::move(program_);
  }

 private:
  void Error(Code code, Location location, std::string message,
             std::string hint = "") {
    program_.diagnostics.push_back(MakeDiagnostic(
        code, std::move(location), std::move(message), std::move(hint)));
  }

  // Nothing when the file has a diagnostic.
  std::optional<std::string> ReadText(const fs::path& path,
                                      const std::string& shown) {
    absl::StatusOr<std::string> text = ReadFile(path.string());
    std::optional<Diagnostic> problem =
        text.ok() ? NormalizeText(shown, *text)
                  : MakeDiagnostic(Code::kBadEncoding, {shown},
                                   std::string(text.status().message()));
    if (!problem) return *std::move(text);
    program_.diagnostics.push_back(*problem);
    return std::nullopt;
  }

  absl::Status LoadStd() {
    std::error_code error;
    if (!fs::exists(fs::path(options_.std_folder) / "prelude.dawn", error))
      return Failure(options_.std_folder,
                     " is not a standard library: it has no prelude.dawn");
    std_ =
        &packages_.emplace_back(Package{.name = "std",
                                        .module_root = options_.std_folder,
                                        .shown_root = "std",
                                        .position_root = "std",
                                        .is_local = options_.target.empty()});
    // Each of these is implicitly imported by what comes after it.
    for (const char* module :
         {"internal/core", "internal/operators", "internal/vector", "prelude"})
      Visit(*std_, module);
    for (const std::string& module : ListModules(std_->module_root)) {
      if (!absl::StartsWith(module, "test/") || options_.std_tests)
        Visit(*std_, module);
    }
    return absl::OkStatus();
  }

  absl::Status LoadTarget() {
    ASSIGN_OR_RETURN(Project project, Project::Find(options_.target));
    std::error_code error;
    auto absolute = [&](const fs::path& path) {
      return fs::absolute(path, error).lexically_normal();
    };
    fs::path shown_root = project.folder == project.module_root ? "" : "src";
    Package& root =
        packages_.emplace_back(Package{.edition = options_.edition,
                                       .folder = project.folder,
                                       .module_root = project.module_root,
                                       .shown_root = shown_root,
                                       .position_root = shown_root,
                                       .is_local = true});
    packages_by_folder_[fs::weakly_canonical(project.folder, error)] = &root;
    if (!shown_root.empty()) ReadManifest(root);
    // Without its dependencies, each import would be one more error.
    if (!program_.diagnostics.empty()) return absl::OkStatus();

    std::string entry = absolute(project.entry)
                            .lexically_relative(absolute(project.module_root))
                            .replace_extension()
                            .generic_string();
    entry_ = ModuleName(root, entry);
    if (fs::exists(project.entry, error)) Visit(root, entry);
    if (!project.target_is_folder || options_.closure_only)
      return absl::OkStatus();
    for (const std::string& module : ListModules(root.module_root)) {
      if (CheckModulePath(root, module)) Visit(root, module);
    }
    return absl::OkStatus();
  }

  bool CheckModulePath(const Package& package, const std::string& module) {
    Location location{(package.shown_root / (module + ".dawn")).string()};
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

  void ReadManifest(Package& package) {
    std::error_code error;
    if (!fs::exists(package.folder / "dawn.toml", error)) return;
    std::string shown =
        (package.shown_folder / "dawn.toml").lexically_normal().string();
    std::optional<std::string> text =
        ReadText(package.folder / "dawn.toml", shown);
    if (!text) return;
    Manifest manifest = ParseManifest(shown, *text, program_.diagnostics);
    if (!manifest.name.empty()) package.name = manifest.name;
    package.edition = manifest.edition.value_or(options_.edition);
    package.is_reading_dependencies = true;
    for (const Dependency& dependency : manifest.dependencies)
      package.dependencies[dependency.alias] =
          OpenDependency(package, dependency);
    package.is_reading_dependencies = false;
  }

  Package* OpenDependency(const Package& user, const Dependency& dependency) {
    std::error_code error;
    fs::path folder =
        fs::weakly_canonical(user.folder / dependency.path, error);
    if (!fs::is_directory(folder / "src", error)) {
      Error(Code::kBadManifest, dependency.location,
            absl::StrCat("there is no package at ", dependency.path),
            "a package is a folder with src/ in it; a relative path starts at "
            "this manifest");
      return nullptr;
    }
    if (auto known = packages_by_folder_.find(folder);
        known != packages_by_folder_.end()) {
      if (known->second->is_reading_dependencies)
        Error(Code::kImportCycle, dependency.location,
              absl::StrCat("package `", known->second->name,
                           "` depends on itself through this line"));
      return known->second;
    }
    fs::path shown = (user.shown_folder / dependency.path).lexically_normal();
    Package& package = packages_.emplace_back(
        Package{dependency.alias, options_.edition, folder, folder / "src",
                shown, shown / "src"});
    packages_by_folder_[folder] = &package;
    ReadManifest(package);
    package.position_root = fs::path(package.name) / "src";
    if (std::count_if(packages_.begin(), packages_.end(),
                      [&](const Package& other) {
                        return other.name == package.name;
                      }) > 1) {
      Error(Code::kBadManifest, dependency.location,
            absl::StrCat("two different folders are both the package `",
                         package.name, "`"),
            "a program holds one copy of each package: point every manifest at "
            "the same folder");
    }
    return &package;
  }

  static Symbol ModuleName(const Package& package, std::string path) {
    // Only an entry file's name can hold these, which would read as separators.
    for (char& c : path) {
      if (c == '.' || c == ':' || c < ' ') c = '-';
    }
    return Symbol(package.name.empty() ? path
                                       : absl::StrCat(package.name, ":", path));
  }

  // Loads a module after its imports.
  void Visit(const Package& package, const std::string& module) {
    Symbol name = ModuleName(package, module);
    if (!is_loaded_.emplace(name, false).second) return;
    std::string file = module + ".dawn";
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
    std::optional<std::string> text =
        ReadText(package.module_root / file, source.path);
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
    }
    is_loaded_[name] = true;
  }

  // Nothing when the import has a diagnostic.
  std::optional<Import> Resolve(const Package& from, const Source& source,
                                const WrittenImport& import) {
    Symbol written(import.path);
    std::error_code error;
    std::pair<std::string, std::string> parts =
        absl::StrSplit(import.path, absl::MaxSplits('/', 1));
    const Package* package = &from;
    std::string module = import.path;
    if (parts.first == "std" && !parts.second.empty()) {
      // `check` knows which of std's modules a program may import.
      if (&from != std_) return Import{written, Symbol("std:" + parts.second)};
      module = parts.second;
    } else if (auto dependency = from.dependencies.find(parts.first);
               dependency != from.dependencies.end() && !parts.second.empty()) {
      package = dependency->second;
      module = parts.second;
    }
    if (!fs::is_regular_file(package->module_root / (module + ".dawn"),
                             error)) {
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
  std::deque<Package> packages_;
  std::map<fs::path, Package*> packages_by_folder_;
  Package* std_ = nullptr;
  Symbol entry_;
  // False while a module's imports are being loaded.
  absl::flat_hash_map<Symbol, bool> is_loaded_;
  std::vector<Symbol> chain_;
};

}  // namespace

absl::StatusOr<LoadedProgram> Load(const LoadOptions& options) {
  return Loader(options).Run();
}

}  // namespace dawn
