#include "passes/check/declare/scope.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir-schema/std_table.h"
#include "ir-schema/syntax/edition.h"
#include "passes/lib/base/command_line.h"
#include "passes/lib/base/text.h"

namespace dawn::check {
namespace {

absl::string_view LastSegment(absl::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

}  // namespace

ModuleScope::ModuleScope(const Source& source, const Declarations& declarations,
                         Exports& exports, Reporter& reporter, NameIndex* index)
    : source_(source),
      declarations_(declarations),
      exports_(exports),
      reporter_(reporter),
      index_(index),
      implicit_(exports.Implicit(source)) {}

const Entity& ModuleScope::Note(Span span, const Entity& entity) {
  if (index_ != nullptr && !entity.is_broken())
    index_->mentions.push_back({span, Referent::Of(entity)});
  return entity;
}

void ModuleScope::NoteModule(Span span, Symbol module) {
  if (index_ != nullptr && !module.empty())
    index_->mentions.push_back({span, {Referent::Sort::kModule, module}});
}

void ModuleScope::NoteRepair(Repair::Kind kind, Span span,
                             const std::string& path) {
  if (index_ != nullptr) index_->repairs.push_back({kind, span, {path}});
}

void ModuleScope::FinishIndex() {
  if (index_ == nullptr) return;
  for (Namespace space : {kValues, kTypes}) {
    for (const auto& [name, entity] : names_.tables[space]) {
      if (!entity.is_broken())
        index_->names[space][name] = Referent::Of(entity);
    }
  }
  for (const auto& [name, alias] : aliases_) {
    if (!alias.module.empty()) index_->aliases[name] = alias.module;
  }
}

Symbol ModuleScope::ModuleFor(const UseSyntax& use) {
  auto import = std::find_if(
      source_.imports.begin(), source_.imports.end(),
      [&](const dawn::Import& entry) { return entry.written == use.path; });
  if (import == source_.imports.end()) return Symbol();
  if (import->module.empty()) {
    reporter_
        .Error(Code::kUnknownModule, use.span, "there is no module ",
               Quoted(use.path))
        .hint = import->hint;
    return Symbol();
  }
  bool is_hidden =
      IsInternalModule(import->module) && source_.package != kStdPackage;
  if (declarations_.FindModule(import->module) != nullptr && !is_hidden)
    return import->module;
  // Any other module that is missing here could not be read, as `load` said.
  if (!BelongsToStd(import->module)) return Symbol();
  std::vector<std::string> paths;
  for (const Interface& module : declarations_.modules()) {
    if (module.package == kStdPackage && !IsInternalModule(module.module))
      paths.push_back(ModulePath(module.module));
  }
  std::string closest = ClosestName(use.path.str(), paths);
  reporter_
      .Error(Code::kUnknownModule, use.span,
             "the standard library has no public module ", Quoted(use.path))
      .hint = closest.empty()
                  ? ""
                  : absl::StrCat("did you mean ", Quoted(closest), "?");
  return Symbol();
}

void ModuleScope::Import(const UseSyntax& use) {
  Symbol module = ModuleFor(use);
  std::pair form(module, use.items.present());
  if (!module.empty() && std::find(forms_seen_.begin(), forms_seen_.end(),
                                   form) != forms_seen_.end()) {
    reporter_
        .Error(Code::kDuplicateName, use.span, Quoted(use.path),
               " is imported twice in the same way")
        .hint = "merge the two lines";
  }
  forms_seen_.push_back(form);
  NoteModule(use.span, module);
  if (use.alias.present()) NoteModule(use.alias.span, module);
  if (!use.items.present()) return ImportAlias(use, module);
  for (const SyntaxNode* item : use.items.children)
    ImportItem(UseItemSyntax(*item), module);
}

void ModuleScope::ImportAlias(const UseSyntax& use, Symbol module) {
  Symbol name = use.alias.present() ? use.alias.text
                                    : Symbol(LastSegment(use.path.str()));
  auto [entry, is_new] =
      aliases_.emplace(name, Alias{module, static_cast<int>(imports_.size())});
  if (!is_new && entry->second.module != module) {
    reporter_
        .Error(Code::kDuplicateName, use.span, Quoted(name),
               " is already the alias of another module")
        .hint =
        absl::StrCat("rename one, as in `use ", use.path.str(), " as other`");
  }
  if (const Entity* imported = names_.Find(kValues, name);
      imported != nullptr && !imported->is_broken())
    CheckNotAlias(name, use.span);
  imports_.push_back({name, use.span, Symbol(), module.empty()});
}

void ModuleScope::ImportItem(const UseItemSyntax& item, Symbol module) {
  Symbol local = item.alias.present() ? item.alias.text : item.name;
  if (item.alias.present() &&
      (local == item.name ||
       StartsUpper(local.str()) != StartsUpper(item.name.str()))) {
    reporter_.Error(Code::kBadForm, item.alias.span,
                    local == item.name
                        ? "this renames it to its own name"
                        : "a new name must keep the case of the first letter");
  }
  if (module.empty()) {
    // The constructors and operations that it would have brought are unknown.
    names_.is_incomplete = names_.is_incomplete || StartsUpper(local.str());
    return DeclareBroken(local);
  }
  Namespace space =
      exports_.Of(module, source_.edition).Find(kTypes, item.name) != nullptr
          ? kTypes
          : kValues;
  Entity entity = FindIn(module, space, item.name, item.span);
  if (entity.is_broken()) return DeclareBroken(local);
  if (item.alias.present()) Note(item.alias.span, entity);
  CheckNotAlias(local, item.span);
  entity.import = static_cast<int>(imports_.size());
  imports_.push_back({item.name, item.span, entity.name()});
  Bind(space, local, item.span, entity);
  for (auto [name, member] : MembersOf(entity, declarations_)) {
    member.import = entity.import;
    member.is_implied = true;
    // A record and its constructor share a name, also a new one.
    bool is_record =
        entity.type != nullptr && entity.type->form == TypeForm::kRecord;
    Bind(kValues, is_record ? local : name, item.span, member);
  }
  // A constructor may share its name with a different type of its module.
  const Entity* value =
      space == kTypes
          ? exports_.Of(module, source_.edition).Find(kValues, item.name)
          : nullptr;
  if (value != nullptr && CanSee(*value) &&
      !names_.tables[kValues].contains(local)) {
    Entity same_name = *value;
    same_name.import = entity.import;
    Bind(kValues, local, item.span, same_name);
  }
}

void ModuleScope::Bind(Namespace space, Symbol name, Span span,
                       const Entity& entity) {
  auto [entry, is_new] = names_.tables[space].emplace(name, entity);
  Entity& old = entry->second;
  if (is_new) return;
  if (old.IsSameAs(entity) && old.is_implied != entity.is_implied &&
      old.import >= 0 && entity.import >= 0) {
    imports_[(old.is_implied ? entity : old).import].owner =
        (old.is_implied ? old : entity).import;
  }
  if (old.is_broken() || (old.IsSameAs(entity) && old.is_implied)) {
    old = entity;
  } else if (!old.IsSameAs(entity) || !entity.is_implied) {
    reporter_
        .Error(Code::kDuplicateName, span, Quoted(name),
               " is already imported from ",
               Quoted(ModulePath(ModuleOf(old.name()))))
        .hint = "rename one with `as`, or import its module and qualify it";
  }
}

void ModuleScope::ImportJava(Symbol name, Span span,
                             const JavaClass& imported) {
  const Entity* type = names_.Find(kTypes, name);
  if ((type != nullptr && !type->is_broken()) ||
      !java_classes_
           .try_emplace(
               name, JavaImport{&imported, static_cast<int>(imports_.size())})
           .second) {
    reporter_
        .Error(Code::kDuplicateName, span, Quoted(name), " is already imported")
        .hint =
        "import one of them in a module of its own, and give it an `alias` "
        "there";
    return;
  }
  imports_.push_back({name, span});
}

const JavaClass* ModuleScope::FindJavaClass(Symbol name) {
  auto found = java_classes_.find(name);
  if (found == java_classes_.end() || found->second.imported == nullptr)
    return nullptr;
  imports_[found->second.import].is_used = true;
  return found->second.imported;
}

bool ModuleScope::IsBrokenJava(Symbol name) const {
  auto found = java_classes_.find(name);
  return found != java_classes_.end() && found->second.imported == nullptr;
}

bool ModuleScope::Declare(Namespace space, const SyntaxNode& name,
                          const Entity& entity) {
  if (space == kTypes && FindJavaClass(name.text) != nullptr) {
    reporter_
        .Error(Code::kDuplicateName, name.span, Quoted(name.text),
               " is already an imported Java class")
        .hint = "choose another name";
    return false;
  }
  if (entity.function != nullptr) CheckNotAlias(name.text, name.span);
  auto [entry, is_new] = names_.tables[space].emplace(name.text, entity);
  const Entity& old = entry->second;
  if (is_new) return true;
  if (old.is_broken()) {
    entry->second = entity;
    return true;
  }
  Diagnostic& error = reporter_.Error(
      Code::kDuplicateName, name.span, Quoted(name.text), " is already ",
      old.Noun(),
      old.import < 0
          ? " of this module"
          : " imported from " + Quoted(ModulePath(ModuleOf(old.name()))));
  error.hint = old.tag >= 0 && entity.tag >= 0
                   ? "all the constructors in a module share one namespace"
                   : "rename one of them";
  return false;
}

void ModuleScope::DeclareBroken(Symbol name) {
  for (Namespace space : {kValues, kTypes}) {
    if (implicit_.Find(space, name) == nullptr)
      names_.tables[space].try_emplace(name);
  }
}

void ModuleScope::CheckNotAlias(Symbol name, Span span) {
  auto alias = aliases_.find(name);
  if (alias == aliases_.end() || alias->second.module.empty()) return;
  reporter_
      .Error(Code::kDuplicateName, span, Quoted(name),
             " is already the alias of the module ",
             Quoted(ModulePath(alias->second.module)))
      .hint = "rename it, or import the module with `as`";
}

const Entity* ModuleScope::Find(Namespace space, Symbol name) {
  const Entity* entity = names_.Find(space, name);
  if (entity == nullptr) return implicit_.Find(space, name);
  if (entity->import >= 0) imports_[entity->import].is_used = true;
  return entity;
}

bool ModuleScope::CanSee(const Entity& entity) const {
  if (entity.visibility() != Visibility::kPackage)
    return entity.visibility() == Visibility::kPublic;
  return declarations_.FindModule(ModuleOf(entity.name()))->package ==
         source_.package;
}

bool ModuleScope::ReportIfInOtherEdition(Symbol module, Symbol name,
                                         Span span) {
  for (Edition edition : AllEditions()) {
    const Signature* function = exports_.FindInOverlay(edition, module, name);
    if (function == nullptr || function->visibility != Visibility::kPublic)
      continue;
    reporter_
        .Error(Code::kOldEdition, span, Quoted(name),
               " is here only in edition ", EditionName(edition))
        .hint = absl::StrCat(function->doc, " Or pass `--edition ",
                             EditionName(edition), "`.");
    return true;
  }
  return false;
}

Entity ModuleScope::FindIn(Symbol module, Namespace space, Symbol name,
                           Span span) {
  const Names& names = exports_.Of(module, source_.edition);
  const Entity* entity = names.Find(space, name);
  if (entity != nullptr && CanSee(*entity))
    return Note(NameIndex::Tail(span, name.str()), *entity);
  std::string path = Quoted(ModulePath(module));
  if (entity != nullptr) {
    Diagnostic& error = reporter_.Error(
        Code::kPrivateName, span, Quoted(name), " is private to ",
        entity->visibility() == Visibility::kPackage ? "the package of " : "",
        path);
    if (declarations_.FindModule(module)->package != kStdPackage)
      error.hint = "mark it `pub` there";
  } else if (!names.is_incomplete &&
             !ReportIfInOtherEdition(module, name, span)) {
    reporter_
        .Error(Code::kUndefinedName, span, path, " has no ",
               space == kTypes ? "type, trait or effect " : "", Quoted(name))
        .hint = SuggestSpelling(name, {}, {&names.tables[space]});
  }
  return {};
}

Entity ModuleScope::Resolve(Namespace space, Symbol written, Span span,
                            absl::string_view noun, Suggestions locals) {
  if (const Entity* entity = Find(space, written)) return Note(span, *entity);
  absl::string_view name = written.str();
  size_t dot = name.find('.');
  Symbol first(name.substr(0, dot));
  if (dot != absl::string_view::npos) {
    auto alias = aliases_.find(first);
    if (alias != aliases_.end()) {
      imports_[alias->second.import].is_used = true;
      NoteModule({span.begin, span.begin + static_cast<int>(dot)},
                 alias->second.module);
      return alias->second.module.empty()
                 ? Entity()
                 : FindIn(alias->second.module, space,
                          Symbol(name.substr(dot + 1)), span);
    }
    noun = "module";
  }
  const Entity* entity = Find(space, first);
  if (entity != nullptr &&
      (dot == absl::string_view::npos || entity->is_broken()))
    return Note(span, *entity);
  if (names_.is_incomplete ||
      (space == kValues &&
       ReportIfInOtherEdition(NameOf(Std::kPreludeModule), first, span)))
    return {};
  std::string hint =
      IsAlias(first)
          ? absl::StrCat(
                "it is a module here: name one of its members, as in `",
                first.str(), ".name`")
          : SuggestImport(space, first, span);
  if (hint.empty())
    hint = SuggestSpelling(first, locals(),
                           {&names_.tables[space], &implicit_.tables[space]});
  reporter_
      .Error(Code::kUndefinedName, span, "there is no ", noun, " ",
             Quoted(first), " in scope")
      .hint = hint;
  return {};
}

Entity ModuleScope::ResolveMember(const SyntaxNode& alias,
                                  const SyntaxNode& member) {
  const Alias& found = aliases_.at(alias.text);
  imports_[found.import].is_used = true;
  NoteModule(alias.span, found.module);
  return found.module.empty()
             ? Entity()
             : FindIn(found.module, kValues, member.text, member.span);
}

std::optional<std::string> ModuleScope::PathTo(const Interface& module) const {
  if (module.module == source_.module || IsInternalModule(module.module))
    return std::nullopt;
  const std::string& name = module.module.str();
  std::string within = name.substr(name.find(':') + 1);
  if (module.package == kStdPackage) return "std/" + within;
  if (module.package == source_.package) return within;
  // Only another import from the same package tells its alias here.
  for (const dawn::Import& import : source_.imports) {
    if (absl::StartsWith(import.module.str(), module.package.str() + ":"))
      return import.written.str().substr(0,
                                         import.written.str().find('/') + 1) +
             within;
  }
  return std::nullopt;
}

std::string ModuleScope::SuggestImport(Namespace space, Symbol name,
                                       Span span) {
  std::vector<std::string> ways;
  // One that is surely what was meant.
  std::string best;
  for (const Interface& module : declarations_.modules()) {
    std::optional<std::string> path = PathTo(module);
    if (!path) continue;
    if (name == LastSegment(*path)) {
      NoteRepair(Repair::Kind::kImportModule, span, *path);
      if (best.empty()) best = absl::StrCat("add `use ", *path, "`");
    }
    const Entity* entity =
        exports_.Of(module.module, source_.edition).Find(space, name);
    if (entity == nullptr || !CanSee(*entity)) continue;
    NoteRepair(Repair::Kind::kImportName, span, *path);
    ways.push_back(absl::StrCat("add `use ", *path, ".{", name.str(), "}`"));
    for (const ImportedName& import : imports_) {
      auto alias = aliases_.find(import.written);
      if (best.empty() && alias != aliases_.end() &&
          alias->second.module == module.module)
        best = absl::StrCat("write `", import.written.str(), ".", name.str(),
                            "`, or ", ways.back());
    }
  }
  ways.resize(std::min<size_t>(ways.size(), 3));
  return best.empty() ? absl::StrJoin(ways, ", or ") : best;
}

std::string ModuleScope::SuggestSpelling(
    Symbol name, std::vector<std::string> candidates,
    std::initializer_list<const NameTable*> tables) const {
  // Each looks at every name, and a driver shows no more errors than this.
  constexpr size_t kMostSuggestions = 100;
  if (reporter_.diagnostics().size() > kMostSuggestions) return "";
  for (const NameTable* table : tables) {
    for (const auto& [candidate, entity] : *table) {
      if (!entity.is_broken() &&
          (table == &names_.tables[kValues] ||
           table == &names_.tables[kTypes] || CanSee(entity)))
        candidates.push_back(candidate.str());
    }
  }
  std::string closest = ClosestName(name.str(), candidates);
  return closest.empty() ? ""
                         : absl::StrCat("did you mean ", Quoted(closest), "?");
}

bool ModuleScope::ReportIfUnimported(const SyntaxNode& qualifier,
                                     Symbol member) {
  if (names_.Find(kValues, qualifier.text) != nullptr ||
      names_.Find(kValues, member) != nullptr)
    return false;
  Symbol module("std:" + qualifier.text.str());
  if (declarations_.FindModule(module) == nullptr || IsInternalModule(module))
    return false;
  reporter_
      .Error(Code::kUndefinedName, qualifier.span, "there is no module ",
             Quoted(qualifier.text), " in scope")
      .hint = absl::StrCat("add `use ", ModulePath(module), "`");
  NoteRepair(Repair::Kind::kImportModule, qualifier.span, ModulePath(module));
  // The import is the one mistake, however many calls need it.
  aliases_.emplace(qualifier.text,
                   Alias{Symbol(), static_cast<int>(imports_.size())});
  imports_.push_back({qualifier.text, qualifier.span, Symbol(), true});
  return true;
}

bool ModuleScope::MayHaveUnusedImport() const {
  return !std::ranges::all_of(imports_, &ImportedName::is_used);
}

void ModuleScope::ReportUnusedImports() {
  for (const ImportedName& import : imports_) {
    if (import.is_used && import.owner >= 0)
      imports_[import.owner].is_used = true;
  }
  for (const ImportedName& import : imports_) {
    if (!import.is_used)
      reporter_
          .Error(Code::kUnusedImport, import.span, Quoted(import.written),
                 " is imported but never used")
          .hint = absl::StrCat("remove it; only edition ",
                               EditionWith(Feature::kUnusedImports),
                               " allows an unused import");
  }
}

std::vector<Symbol> ModuleScope::ImportedDeclarations() const {
  std::vector<Symbol> declarations;
  for (const ImportedName& import : imports_) {
    if (!import.declaration.empty()) declarations.push_back(import.declaration);
  }
  return declarations;
}

}  // namespace dawn::check
