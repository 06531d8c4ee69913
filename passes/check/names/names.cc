#include "passes/check/names/names.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

Symbol OverlayOf(Symbol module) {
  absl::string_view path = module.str();
  return absl::ConsumePrefix(&path, "std:")
             ? Symbol(absl::StrCat(std_names::kOverlayPrefix, path))
             : Symbol("?");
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
  if (qualified == std_names::kIndex || qualified == std_names::kDisplay ||
      ModuleOf(qualified) != std_names::kCoreModule)
    return;
  for (const auto& [name, member] : MembersOf(entity, declarations_)) {
    if (name != ShortName(std_names::kDigest))
      names.tables[kValues][name] = member;
  }
}

const Names& Exports::Of(Symbol module, Edition edition) {
  bool is_old = edition == Edition::k067;
  auto [entry, is_new] = cache_.try_emplace(std::pair(module, is_old));
  Names& names = entry->second;
  if (!is_new) return names;
  names.is_incomplete = std::find(incomplete_.begin(), incomplete_.end(),
                                  module) != incomplete_.end();
  AddDeclared(*declarations_.FindModule(module), names);
  if (const Interface* overlay =
          is_old ? declarations_.FindModule(OverlayOf(module)) : nullptr)
    AddDeclared(*overlay, names);
  return names;
}

const Names& Exports::Implicit(const Source& source) {
  static const auto* const kNothing = new Names;
  if (source.module == std_names::kCoreModule) return *kNothing;
  bool sees_prelude = source.package != std_names::kPackage ||
                      absl::StartsWith(source.module.str(), "std:test/");
  if (sees_prelude) return Of(std_names::kPreludeModule, source.edition);
  const Names& core = Of(std_names::kCoreModule, source.edition);
  if (source.module == std_names::kOperatorsModule) return core;
  if (!within_std_) {
    within_std_ = core;
    for (const auto& entry :
         Of(std_names::kOperatorsModule, source.edition).tables[kTypes])
      within_std_->tables[kTypes].insert(entry);
  }
  return *within_std_;
}

const Signature* Exports::FindOldFunction(Symbol module, Symbol name) {
  return declarations_.FindFunction(Qualify(OverlayOf(module), name.str()));
}

void Exports::Forget(Symbol module) {
  std::erase(incomplete_, module);
  // std's modules pass on each other's names.
  if (absl::StartsWith(module.str(), "std:")) {
    cache_.clear();
    within_std_.reset();
  }
  for (bool is_old : {false, true}) cache_.erase(std::pair(module, is_old));
}

std::string ModulePath(Symbol module) {
  return absl::StrReplaceAll(module.str(), {{":", "/"}});
}

bool IsInternalModule(Symbol module) {
  return absl::StartsWith(module.str(), "std:internal/") ||
         absl::StartsWith(module.str(), std_names::kOverlayPrefix) ||
         absl::StartsWith(module.str(), "std:test/") ||
         module == std_names::kPreludeModule;
}

}  // namespace dawn
