#include "drivers/analysis/analysis.h"

#include <algorithm>
#include <filesystem>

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
#include "passes/check/foreign/fallbacks.h"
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

Digest DigestOfSource(const Source& source) {
  return DigestOf(Encode(source).payload);
}

bool HasJavaForFallbacks(const Module& module) {
  return check::HasJavaForFallbacks(module.syntax.root->children);
}

// Java in a fallback matters only to one who may be writing it.
bool IsEdited(const Module& module, const LoadOptions& options) {
  return module.source().is_local && options.unsaved != nullptr;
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
  if (!has_java_ && std::ranges::any_of(order_, [&](const Module* module) {
        return module->source().uses_java &&
               (!HasJavaForFallbacks(*module) || IsEdited(*module, options_));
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
    if (module->text != DigestOfSource(source))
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
  module.text = DigestOfSource(source);
  module.syntax = Parse(std::move(source), module.syntax_errors);
  module.outline = Outline(module.syntax);
  module.key.clear();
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
  ModuleKeys keys;
  for (Module* module : order_) {
    const Source& source = module->source();
    Digest key = keys.KeyOf(source, module->text);
    // An error's message may tell of any name of any module.
    if (module->key != key ||
        (!module->check_errors.empty() &&
         module->interface_changes != interface_changes_)) {
      module->key = key;
      RETURN_IF_ERROR(Check(*module));
    }
    module->is_sound =
        load_errors_.empty() && module->syntax_errors.empty() &&
        module->check_errors.empty() &&
        std::ranges::all_of(keys.ImportsOf(source), [&](int import) {
          return order_[import]->is_sound;
        });
    // A name that a syntax error may have hidden is no error where it is used.
    bool is_incomplete =
        !module->syntax_errors.empty() &&
        exports().Of(source.module, source.edition).is_incomplete;
    keys.Add(source, module->surface + (is_incomplete ? "?" : ""));
  }
  for (Module* module : order_) module->interface_changes = interface_changes_;
  return absl::OkStatus();
}

absl::Status Analysis::Check(Module& module) {
  checker_.Forget(module.name());
  module.index = {.probe = {.offset = module.index.probe.offset}};
  bool is_native = HasJavaForFallbacks(module) &&
                   (!IsEdited(module, options_) ||
                    java_.Resolve("java.lang.Object") == nullptr);
  ASSIGN_OR_RETURN(CheckedModule checked,
                   checker_.Check(module.syntax, &module.index, is_native));
  module.check_errors = std::move(checked.diagnostics);
  if (module.file == lenient_file_)
    std::erase_if(module.check_errors,
                  [unused = MakeDiagnostic(Code::kUnusedImport, {}, "").code](
                      const Diagnostic& it) { return it.code == unused; });
  std::string interface = Encode(*checked.interface).payload;
  if (!LookAlikeFromOutside(module.interface, interface))
    module.surface = DigestOf(interface);
  // A module that is only probed has no key.
  if (module.interface != interface && !module.key.empty())
    ++interface_changes_;
  module.interface = std::move(interface);
  module.has_constants =
      std::ranges::any_of(checked.bodies.functions,
                          [](const TypedFunction& function) {
                            return function.role == Role::kComptime;
                          }) ||
      AnyNodeIn(checked.bodies, IsConstantLiteral);
  module.bodies = std::move(checked.bodies);
  module.core.reset();
  module.constant_errors.clear();
  module.is_evaluated = false;
  CompleteMentions(*this, module);
  return absl::OkStatus();
}

std::unique_ptr<Module> Analysis::Probe(const Module& module,
                                        SyntaxModule syntax, int offset) {
  auto probed = std::make_unique<Module>();
  probed->syntax = std::move(syntax);
  probed->outline = Outline(probed->syntax);
  probed->index.probe.offset = offset;
  modules_.at(module.name())->key.clear();
  // It fails only for a std that `Refresh` has refused already.
  Check(*probed).IgnoreError();
  return probed;
}

const CoreModule& Analysis::Lowered(Module& module) {
  if (module.core) return *module.core;
  return module.core.emplace(
      Lower(declarations_, std::exchange(module.bodies, {})));
}

const Function* Analysis::FindCode(Module& owner, Symbol name) {
  return owner.is_sound ? Lowered(owner).Find(name) : nullptr;
}

bool Analysis::HasCurrentConstants(const Module& module) {
  return module.is_evaluated &&
         std::ranges::all_of(module.ran, [&](const RanCode& ran) {
           auto found = modules_.find(ran.module);
           if (found == modules_.end()) return false;
           Module& owner = *found->second;
           // An error has a place, which moves with any edit.
           return ran.IsCurrent(owner.key, [&](Symbol name) {
             return module.constant_errors.empty() ? FindCode(owner, name)
                                                   : nullptr;
           });
         });
}

void Analysis::Evaluate() {
  for (Module* module : order_) {
    if (!module->is_sound) {
      module->constant_errors.clear();
      module->is_evaluated = false;
    } else if (module->has_constants && !HasCurrentConstants(*module)) {
      Evaluate(*module);
    }
  }
}

void Analysis::Evaluate(Module& module) {
  absl::flat_hash_map<Module*, std::vector<Symbol>> ran;
  auto find = [&](Symbol name) -> absl::StatusOr<const Function*> {
    auto owner = modules_.find(ModuleOf(name));
    if (owner == modules_.end()) return std_code_.Find(name);
    ran[owner->second.get()].push_back(name);
    const Function* function = FindCode(*owner->second, name);
    if (function == nullptr) return Failure("`", name.str(), "` has errors");
    return function;
  };
  module.constant_errors.clear();
  ConstantRunner runner(find, kDefaultFuel);
  for (const Function& function : Lowered(module).functions()) {
    if (function.role == Role::kComptime)
      runner.Run(function, module.constant_errors);
  }

  module.ran.clear();
  module.is_evaluated = true;
  ran.erase(&module);
  for (auto& entry : ran) {
    Module& owner = *entry.first;
    std::optional<RanCode> code =
        RanCode::Of(owner.name(), std::move(entry.second), owner.key,
                    [&](Symbol name) { return FindCode(owner, name); });
    module.is_evaluated &= code.has_value();
    if (code) module.ran.push_back(*std::move(code));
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
