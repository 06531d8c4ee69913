#include "drivers/analysis/analysis.h"

#include <algorithm>
#include <filesystem>

#include "absl/hash/hash.h"
#include "absl/strings/strip.h"
#include "drivers/analysis/lowering.h"
#include "drivers/analysis/mentions.h"
#include "drivers/base/console.h"
#include "drivers/base/toolchain.h"
#include "drivers/packages/jdk.h"
#include "drivers/packages/maven.h"
#include "drivers/packages/package_store.h"
#include "ir-schema/std_table.h"
#include "ir-schema/typed/views.h"
#include "passes/fold/fold.h"
#include "passes/lib/os/files.h"
#include "passes/load/project.h"
#include "passes/parse/parse.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

std::string Canonical(const fs::path& path) {
  std::error_code error;
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

bool IsSameSource(const Source& a, const Source& b) {
  return a.text == b.text && a.path == b.path && a.edition == b.edition &&
         a.is_entry == b.is_entry && a.is_local == b.is_local &&
         std::ranges::equal(a.imports, b.imports,
                            [](const Import& x, const Import& y) {
                              return x.written == y.written &&
                                     x.module == y.module && x.hint == y.hint;
                            });
}

// Whether the two spell the same `use` lines. Also sets `uses_java`.
bool ImportsAlike(const Source& before, Source& after) {
  return std::ranges::equal(ImportedPaths(after), before.imports,
                            [](const std::string& path, const Import& import) {
                              return import.written == path;
                            });
}

}  // namespace

absl::StatusOr<std::unique_ptr<Analysis>> Analysis::Open(LoadOptions options) {
  options.package_store = PackageStore::Folder();
  options.shipped_packages = SharedPath("packages");
  std::unique_ptr<Analysis> analysis(new Analysis(options));
  std::error_code error;
  if (options.target.empty()) {
    analysis->folder_ = Canonical(fs::path(options.std_folder) / "..");
  } else {
    analysis->folder_ = Canonical(fs::is_directory(options.target, error)
                                      ? fs::path(options.target)
                                      : Project::Around(options.target).folder);
  }
  if (!options.std_folder.empty()) return analysis;
  ASSIGN_OR_RETURN(std::string bytes, ReadFile(SharedPath("std.ir")));
  ASSIGN_OR_RETURN(Stream stream, ParseStream(bytes));
  for (const Record& record : stream.records) {
    RETURN_IF_ERROR(analysis->declarations_.AddIfInterface(record));
    RETURN_IF_ERROR(analysis->std_code_.Add(record).status());
  }
  return analysis;
}

absl::Status Analysis::Refresh() {
  if (!TakeEdits()) RETURN_IF_ERROR(Reload());
  if (!has_java_ && std::ranges::any_of(order_, [](const Module* module) {
        return module->source().uses_java;
      }))
    PrepareJava();
  return CheckAll();
}

std::string Analysis::StampOfFile(const std::string& file) const {
  bool is_unsaved =
      options_.unsaved != nullptr && options_.unsaved->contains(file);
  return is_unsaved ? "unsaved" : StampOf(file);
}

bool Analysis::TakeEdits() {
  if (stamps_.empty() || !load_errors_.empty()) return false;
  for (const auto& [file, stamp] : stamps_) {
    if (StampOfFile(file) != stamp) return false;
  }
  if (options_.unsaved == nullptr) return true;
  if (!std::ranges::equal(*options_.unsaved, unsaved_names_,
                          [](const auto& unsaved, const std::string& name) {
                            return unsaved.first == name;
                          }))
    return false;
  for (Module* module : order_) {
    auto unsaved = options_.unsaved->find(module->file);
    if (unsaved == options_.unsaved->end() ||
        unsaved->second == module->source().text)
      continue;
    Source source = module->source();
    source.text = unsaved->second;
    if (!ImportsAlike(module->source(), source)) return false;
    SetSource(*module, std::move(source));
  }
  return true;
}

absl::Status Analysis::Reload() {
  ASSIGN_OR_RETURN(LoadedProgram program, Load(options_));
  load_errors_ = std::move(program.diagnostics);
  module_roots_ = std::move(program.module_roots);
  auto before = std::exchange(modules_, {});
  order_.clear();
  stamps_.clear();
  auto watch = [&](const std::string& path) {
    stamps_[path] = StampOfFile(path);
  };
  for (const auto& [alias, root] : module_roots_) {
    watch(root);
    watch(fs::path(root) / ".." / "dawn.toml");
  }
  for (size_t i = 0; i < program.sources.size(); ++i) {
    Source& source = program.sources[i];
    std::unique_ptr<Module>& module = modules_[source.module];
    module = std::move(before[source.module]);
    before.erase(source.module);
    if (module == nullptr) module = std::make_unique<Module>();
    module->file = Canonical(program.files[i]);
    if (module->syntax.root == nullptr ||
        !IsSameSource(module->source(), source))
      SetSource(*module, std::move(source));
    order_.push_back(module.get());
    watch(module->file);
    watch(fs::path(module->file).parent_path());
  }
  for (const auto& [name, module] : before) checker_.Forget(name);
  unsaved_names_.clear();
  if (options_.unsaved != nullptr) {
    for (const auto& [name, text] : *options_.unsaved)
      unsaved_names_.push_back(name);
  }
  return absl::OkStatus();
}

void Analysis::SetSource(Module& module, Source source) {
  module.syntax = Parse(std::move(source), module.syntax_errors);
  module.outline = Outline(module.syntax);
  module.version = 0;
}

void Analysis::PrepareJava() {
  has_java_ = true;
  absl::Status status = [&]() -> absl::Status {
    std::vector<std::string> class_path;
    if (std::error_code error;
        fs::exists(fs::path(folder_) / "dawn.toml", error)) {
      // Opening a file in an editor downloads nothing.
      bool may_download = options_.unsaved == nullptr;
      ASSIGN_OR_RETURN(std::unique_ptr<PackageGraph> graph,
                       PackageStore(may_download).Resolve(folder_));
      std::vector<std::string> wanted = CoordinatesOf(*graph);
      ASSIGN_OR_RETURN(std::vector<JavaLibrary> jars,
                       may_download ? ResolveJars(wanted) : KeptJars(wanted));
      for (const JavaLibrary& jar : jars) class_path.push_back(jar.path);
    }
    Cache cache;
    RETURN_IF_ERROR(cache.Open());
    ASSIGN_OR_RETURN(std::vector<std::string> paths,
                     IndexJava(class_path, cache));
    for (const std::string& path : paths) {
      ASSIGN_OR_RETURN(std::string content, ReadFile(path));
      RETURN_IF_ERROR(java_index_.Add(content));
    }
    return absl::OkStatus();
  }();
  // Each `use java` then has an error of its own.
  if (!status.ok()) PrintError(absl::StrCat("note: ", status.message(), "\n"));
}

absl::Status Analysis::CheckAll() {
  // Each module of std is in sight of what comes after it, without a `use`.
  uint64_t std_hash = 0;
  bool is_std_sound = true;
  for (Module* module : order_) {
    uint64_t imports_hash = std_hash;
    bool imports_are_sound = is_std_sound && load_errors_.empty();
    for (const Import& import : module->source().imports) {
      auto found = modules_.find(import.module);
      if (found == modules_.end()) continue;
      imports_hash = absl::HashOf(imports_hash, found->second->interface_hash);
      imports_are_sound = imports_are_sound && found->second->is_sound;
    }
    if (module->version == 0 || module->imports_hash != imports_hash) {
      module->imports_hash = imports_hash;
      RETURN_IF_ERROR(Check(*module));
    }
    module->is_sound = imports_are_sound && module->syntax_errors.empty() &&
                       module->check_errors.empty();
    if (module->source().package != kStdPackage) continue;
    std_hash = module->interface_hash;
    is_std_sound = module->is_sound;
  }
  return absl::OkStatus();
}

absl::Status Analysis::Check(Module& module) {
  checker_.Forget(module.name());
  module.index = {.probe = {.offset = module.index.probe.offset}};
  ASSIGN_OR_RETURN(CheckedModule checked,
                   checker_.Check(module.syntax, &module.index));
  module.version = ++last_version_;
  module.check_errors = std::move(checked.diagnostics);
  module.interface_hash = absl::HashOf(
      module.imports_hash, Encode(*checked.interface).payload,
      exports().Of(module.name(), module.source().edition).is_incomplete);
  module.has_constants =
      std::ranges::any_of(checked.bodies.functions,
                          [](const TypedFunction& function) {
                            return function.role == Role::kComptime;
                          }) ||
      std::ranges::any_of(checked.bodies.arena, IsConstantLiteral);
  module.bodies = std::move(checked.bodies);
  module.core.reset();
  module.constant_errors.clear();
  module.evaluated_with.clear();
  CompleteMentions(*this, module);
  return absl::OkStatus();
}

std::unique_ptr<Module> Analysis::Probe(const Module& module,
                                        SyntaxModule syntax, int offset) {
  auto probed = std::make_unique<Module>();
  probed->syntax = std::move(syntax);
  probed->outline = Outline(probed->syntax);
  probed->index.probe.offset = offset;
  modules_.at(module.name())->version = 0;
  // It fails only for a std that `Refresh` has refused already.
  Check(*probed).IgnoreError();
  return probed;
}

const CoreModule& Analysis::Lowered(Module& module) {
  if (module.core) return *module.core;
  return module.core.emplace(
      Lower(declarations_, std::exchange(module.bodies, {})));
}

absl::StatusOr<const Function*> Analysis::FindCode(Symbol name, Module& user) {
  auto found = modules_.find(ModuleOf(name));
  if (found == modules_.end()) return std_code_.Find(name);
  Module& module = *found->second;
  user.evaluated_with[module.name()] = module.version;
  const Function* function =
      module.is_sound ? Lowered(module).Find(name) : nullptr;
  if (function == nullptr) return Failure("`", name.str(), "` has errors");
  return function;
}

void Analysis::Evaluate() {
  for (Module* module : order_) {
    auto is_current = [&](const auto& entry) {
      auto found = modules_.find(entry.first);
      return found != modules_.end() && found->second->version == entry.second;
    };
    if (!module->has_constants ||
        (module->is_sound && !module->evaluated_with.empty() &&
         std::ranges::all_of(module->evaluated_with, is_current)))
      continue;
    module->constant_errors.clear();
    module->evaluated_with.clear();
    if (!module->is_sound) continue;
    const CoreModule& core = Lowered(*module);
    module->evaluated_with[module->name()] = module->version;
    ConstantRunner runner([&](Symbol name) { return FindCode(name, *module); },
                          kDefaultFuel);
    for (const Function& function : core.functions()) {
      if (function.role == Role::kComptime)
        runner.Run(function, module->constant_errors);
    }
  }
}

const Module* Analysis::FindLoaded(Symbol name) const {
  auto found = modules_.find(name);
  return found == modules_.end() ? nullptr : found->second.get();
}

const Module* Analysis::Find(Symbol name) {
  if (const Module* loaded = FindLoaded(name)) return loaded;
  absl::string_view path = name.str();
  if (!absl::ConsumePrefix(&path, "std:")) return nullptr;
  auto [entry, is_new] = installed_.try_emplace(name);
  if (!is_new) return entry->second.get();
  std::string shown = absl::StrCat("std/", path, ".dawn");
  absl::StatusOr<std::string> text = ReadFile(SharedPath(shown));
  if (!text.ok()) return nullptr;
  entry->second =
      std::make_unique<Module>(Module{Canonical(SharedPath(shown))});
  SetSource(*entry->second, {.module = name,
                             .package = Symbol(kStdPackage),
                             .path = shown,
                             .text = *text});
  return entry->second.get();
}

const Module* Analysis::FindFile(const std::string& file) const {
  auto found = std::ranges::find(order_, file, &Module::file);
  return found == order_.end() ? nullptr : *found;
}

const Entry* Analysis::FindEntry(const Referent& referent) {
  const Module* module = Find(ModuleOf(referent.name));
  return module == nullptr ? nullptr : module->outline.Find(referent);
}

std::vector<std::pair<std::string, Diagnostic>> Analysis::Errors() const {
  std::vector<Diagnostic> all = load_errors_;
  absl::flat_hash_map<std::string, std::string> files;
  for (const Module* module : order_) {
    files[module->source().path] = module->file;
    for (const std::vector<Diagnostic>* some :
         {&module->syntax_errors, &module->check_errors,
          &module->constant_errors})
      all.insert(all.end(), some->begin(), some->end());
  }
  SortDiagnostics(all);
  std::vector<std::pair<std::string, Diagnostic>> errors;
  for (Diagnostic& diagnostic : all) {
    const std::string& path = diagnostic.location.path;
    std::string& file = files[path];
    if (file.empty() && !path.empty())
      file = Canonical(fs::path(folder_) / path);
    errors.emplace_back(file, std::move(diagnostic));
  }
  return errors;
}

}  // namespace dawn
