#include "passes/check/names/names.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"
#include "ir-schema/std_table.h"

namespace dawn {
namespace {

// The module that the edition lays over `module`, or null.
const Interface* OverlayOf(Edition edition, Symbol module,
                           const Declarations& declarations) {
  absl::string_view prefix = StdOverlayOf(edition);
  if (prefix.empty() || !BelongsToStd(module)) return nullptr;
  absl::string_view path = module.str();
  return declarations.FindModule(
      Symbol(absl::StrCat(prefix, path.substr(path.find(':') + 1))));
}

bool IsOverlay(Symbol module) {
  return absl::c_any_of(AllEditions(), [&](Edition edition) {
    absl::string_view prefix = StdOverlayOf(edition);
    return !prefix.empty() && absl::StartsWith(module.str(), prefix);
  });
}

// std's own tests are written as a user's would be.
bool IsStdTest(Symbol module) {
  return absl::StartsWith(module.str(), "std:test/");
}

template <typename Visit>
auto WithDeclaration(const Entity& entity, const Visit& visit) {
  if (entity.function != nullptr) return visit(*entity.function);
  if (entity.type != nullptr) return visit(*entity.type);
  return entity.trait != nullptr ? visit(*entity.trait) : visit(*entity.effect);
}

}  // namespace

Symbol Entity::name() const {
  return WithDeclaration(
      *this, [](const auto& declaration) { return declaration.name; });
}

Visibility Entity::visibility() const {
  return WithDeclaration(
      *this, [](const auto& declaration) { return declaration.visibility; });
}

const char* Entity::Noun() const {
  if (type != nullptr) return tag < 0 ? "a type" : "a constructor";
  if (function == nullptr) return trait != nullptr ? "a trait" : "an effect";
  switch (function->kind) {
    case FunctionKind::kConstant:
      return "a constant";
    case FunctionKind::kMethod:
      return "a trait's method";
    case FunctionKind::kOperation:
      return "an effect's operation";
    default:
      return "a function";
  }
}

const Entity* Names::Find(Namespace space, Symbol name) const {
  auto found = tables[space].find(name);
  return found == tables[space].end() ? nullptr : &found->second;
}

std::vector<std::pair<Symbol, Entity>> MembersOf(
    const Entity& entity, const Declarations& declarations) {
  std::vector<std::pair<Symbol, Entity>> members;
  auto add_functions = [&](const std::vector<Symbol>& names) {
    for (Symbol name : names)
      members.emplace_back(Symbol(ShortName(name)),
                           Entity{.function = declarations.FindFunction(name)});
  };
  if (entity.trait != nullptr) add_functions(entity.trait->methods);
  if (entity.effect != nullptr) add_functions(entity.effect->operations);
  for (int tag = 0; entity.type != nullptr && entity.tag < 0 &&
                    tag < entity.type->constructors.size();
       ++tag) {
    members.emplace_back(entity.type->constructors[tag].name,
                         Entity{.type = entity.type, .tag = tag});
  }
  return members;
}

void Exports::AddDeclared(const Interface& interface, Names& names) const {
  for (const Signature& function : interface.functions) {
    if (function.kind != FunctionKind::kHidden)
      names.tables[kValues][Symbol(ShortName(function.name))] = {.function =
                                                                     &function};
  }
  for (const TypeDeclaration& type : interface.types) {
    names.tables[kTypes][Symbol(ShortName(type.name))] = {.type = &type};
    for (const auto& [name, constructor] :
         MembersOf({.type = &type}, declarations_))
      names.tables[kValues][name] = constructor;
  }
  for (const Trait& trait : interface.traits)
    names.tables[kTypes][Symbol(ShortName(trait.name))] = {.trait = &trait};
  for (const Effect& effect : interface.effects)
    names.tables[kTypes][Symbol(ShortName(effect.name))] = {.effect = &effect};
  for (Symbol qualified : interface.reexports) AddReexport(qualified, names);
}

void Exports::AddReexport(Symbol qualified, Names& names) const {
  Entity entity{declarations_.FindFunction(qualified),
                declarations_.FindType(qualified),
                declarations_.FindTrait(qualified)};
  names.tables[entity.function != nullptr ? kValues : kTypes]
              [Symbol(ShortName(qualified))] = entity;
  // The language calls these two traits' methods, and the collections'
  // constructors are their representation.
  if (qualified == Std::kIndexTrait || qualified == Std::kDisplayTrait ||
      ModuleOf(qualified) != Std::kCoreModule)
    return;
  for (const auto& [name, member] : MembersOf(entity, declarations_)) {
    if (name != ShortName(NameOf(Std::kTableDigest)) &&
        name != ShortName(NameOf(Std::kShowOnto)))
      names.tables[kValues][name] = member;
  }
}

const Names& Exports::Of(Symbol module, Edition edition) {
  auto [entry, is_new] = cache_.try_emplace(std::pair(module, edition));
  Names& names = entry->second;
  if (!is_new) return names;
  names.is_incomplete = std::find(incomplete_.begin(), incomplete_.end(),
                                  module) != incomplete_.end();
  AddDeclared(*declarations_.FindModule(module), names);
  if (const Interface* overlay = OverlayOf(edition, module, declarations_))
    AddDeclared(*overlay, names);
  return names;
}

const Names& Exports::Implicit(const Source& source) {
  static const auto* const kNothing = new Names;
  if (source.module == Std::kCoreModule) return *kNothing;
  bool sees_prelude = source.package != kStdPackage || IsStdTest(source.module);
  if (sees_prelude) return Of(NameOf(Std::kPreludeModule), source.edition);
  const Names& core = Of(NameOf(Std::kCoreModule), source.edition);
  if (source.module == Std::kOperatorsModule) return core;
  if (!within_std_) {
    within_std_ = core;
    for (const auto& entry :
         Of(NameOf(Std::kOperatorsModule), source.edition).tables[kTypes])
      within_std_->tables[kTypes].insert(entry);
  }
  return *within_std_;
}

const Signature* Exports::FindInOverlay(Edition edition, Symbol module,
                                        Symbol name) const {
  const Interface* overlay = OverlayOf(edition, module, declarations_);
  return overlay != nullptr
             ? declarations_.FindFunction(Qualify(overlay->module, name.str()))
             : nullptr;
}

void Exports::Forget(Symbol module) {
  std::erase(incomplete_, module);
  // std's modules pass on each other's names.
  if (BelongsToStd(module)) {
    cache_.clear();
    within_std_.reset();
  }
  for (Edition edition : AllEditions())
    cache_.erase(std::pair(module, edition));
}

std::string ModulePath(Symbol module) {
  return absl::StrReplaceAll(module.str(), {{":", "/"}});
}

bool IsInternalModule(Symbol module) {
  return IsInternalToStd(module) || IsOverlay(module) || IsStdTest(module) ||
         module == Std::kPreludeModule;
}

std::optional<TypeKind> BuiltinTypeKind(Symbol name) {
  static const auto* const kKinds = new absl::flat_hash_map<Symbol, TypeKind>{
      {Symbol("Int"), TypeKind::kInt},
      {Symbol("Float"), TypeKind::kFloat},
      {Symbol("Bool"), TypeKind::kBool},
      {Symbol("Unit"), TypeKind::kUnit},
      {Symbol("String"), TypeKind::kString},
      {Symbol("Bytes"), TypeKind::kBytes},
      {Symbol("Never"), TypeKind::kNever}};
  auto found = kKinds->find(name);
  return found == kKinds->end() ? std::nullopt : std::optional(found->second);
}

}  // namespace dawn
