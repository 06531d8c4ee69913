#include "passes/check/declare/scope.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/str_cat.h"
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

ModuleScope::ModuleScope(const SyntaxModule& syntax,
                         const Declarations& declarations, Exports& exports,
                         Reporter& reporter, NameIndex* index)
    : source_(syntax.source),
      top_level_(syntax.root->children),
      declarations_(declarations),
      exports_(exports),
      reporter_(reporter),
      index_(index),
      implicit_(exports.Implicit(source_)) {}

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
    std::string in_std = SuggestStdModule(use.path.str());
    reporter_
        .Error(Code::kUnknownModule, use.span, "there is no module ",
               Quoted(use.path))
        .hint = in_std.empty()
                    ? import->hint
                    : absl::StrCat(in_std, " Otherwise, ", import->hint);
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
  std::string hint = SuggestStdModule(use.path.str());
  if (std::string closest = ClosestName(use.path.str(), paths);
      hint.empty() && !closest.empty())
    hint = absl::StrCat("did you mean ", Quoted(closest), "?");
  reporter_
      .Error(Code::kUnknownModule, use.span,
             "the standard library has no public module ", Quoted(use.path))
      .hint = hint;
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
  Entity entity =
      FindIn(module, space, item.name, item.span, /*is_import=*/true);
  if (entity.is_broken()) {
    names_.is_incomplete =
        names_.is_incomplete || !ModulesWith(kTypes, item.name).empty();
    return DeclareBroken(local);
  }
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
                           Span span, bool is_import, Advice advice) {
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
    std::string hint = advice();
    if (hint.empty()) hint = SuggestOtherModule(space, name, is_import);
    if (hint.empty()) hint = SuggestSpelling(name, {}, {&names.tables[space]});
    reporter_
        .Error(Code::kUndefinedName, span, path, " has no ",
               space == kTypes ? "type, trait or effect " : "", Quoted(name))
        .hint = hint;
  }
  return {};
}

Entity ModuleScope::Resolve(Namespace space, Symbol written, Span span,
                            absl::string_view noun, Suggestions locals,
                            Advice advice) {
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
      return alias->second.module.empty() ? Entity()
                                          : FindIn(alias->second.module, space,
                                                   Symbol(name.substr(dot + 1)),
                                                   span, /*is_import=*/false);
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
  std::string hint = advice();
  if (hint.empty() && IsAlias(first))
    hint = absl::StrCat("it is a module here: name one of its members, as in `",
                        first.str(), ".name`");
  if (hint.empty()) hint = SuggestImport(space, first, span);
  if (hint.empty()) hint = SuggestSpelling(space, first, locals());
  reporter_
      .Error(Code::kUndefinedName, span, "there is no ", noun, " ",
             Quoted(first), " in scope")
      .hint = hint;
  return {};
}

Entity ModuleScope::ResolveMember(const SyntaxNode& alias,
                                  const SyntaxNode& member, Advice advice) {
  const Alias& found = aliases_.at(alias.text);
  imports_[found.import].is_used = true;
  NoteModule(alias.span, found.module);
  return found.module.empty()
             ? Entity()
             : FindIn(found.module, kValues, member.text, member.span,
                      /*is_import=*/false, advice);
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
          .hint = "remove it";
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
