#include "passes/lib/typed/declarations.h"

#include <cstdio>
#include <cstdlib>

#include "ir-schema/typed/interface_outline.h"
#include "passes/lib/os/process_main.h"
#include "passes/lib/typed/std_types.h"

namespace dawn {
namespace {

template <typename Map, typename Key>
typename Map::mapped_type FindOrNull(const Map& map, const Key& key) {
  auto found = map.find(key);
  return found == map.end() ? nullptr : found->second;
}

template <typename Declaration>
const Declaration& Existing(const Declaration* declaration, Symbol name) {
  if (declaration == nullptr)
    FailInternally(absl::StrCat("`", name.str(), "` is not declared"));
  return *declaration;
}

// -1 when `subject` has no such bound.
int FindAssociated(const std::vector<Generic>& generics, Symbol trait,
                   int member, int subject) {
  for (int i = 0; i < generics.size(); ++i) {
    if (generics[i].trait == trait && generics[i].member == member &&
        generics[i].subject == subject)
      return i;
  }
  return -1;
}

}  // namespace

absl::Status Declarations::AddIfInterface(const Record& record) {
  if (record.kind != RecordKind::kInterface) return absl::OkStatus();
  std::optional<InterfaceOutline> outline;
  if (lazy_in_) outline = OutlineOf(record);
  if (outline && !modules_by_name_.contains(outline->module)) {
    Module& module = NewModule(outline->module);
    module.record = record;
    for (const auto& [trait, subject] : outline->impls) {
      ImplKey key(trait, HeadOf(subject));
      if (!impls_.contains(key)) unopened_impls_.emplace(key, &module);
    }
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(Interface decoded, DecodeInterface(record));
  // This one may repeat any name, and the first of two counts.
  if (lazy_in_) modules();
  AddModule(std::move(decoded));
  RegisterAll(modules_.back());
  return absl::OkStatus();
}

const Interface& Declarations::Open(Module& module) const {
  if (module.interface != nullptr) return *module.interface;
  absl::StatusOr<Interface> decoded =
      DecodeInterface(std::exchange(module.record, {}));
  if (!decoded.ok()) {
    std::fprintf(stderr, "%s: %s\n", InfoOf(lazy_in_.value()).name,
                 std::string(decoded.status().message()).c_str());
    std::_Exit(kExitMisuse);
  }
  module.interface = std::make_unique<Interface>(*std::move(decoded));
  RegisterAll(module);
  return *module.interface;
}

void Declarations::RegisterAll(const Module& module) const {
  auto register_each = [](const auto& declarations, auto& table) {
    for (const auto& one : declarations) table.emplace(one.name, &one);
  };
  register_each(module.interface->functions, functions_);
  register_each(module.interface->types, types_);
  register_each(module.interface->traits, traits_);
  register_each(module.interface->effects, effects_);
  for (const Impl& impl : module.interface->impls) {
    ImplKey key(impl.trait, HeadOf(impl.subject));
    const Module* first = FindOrNull(unopened_impls_, key);
    if (first != nullptr && first != &module) continue;
    unopened_impls_.erase(key);
    impls_.emplace(key, &impl);
  }
}

absl::Status Declarations::RequireStd() const {
  if (modules_by_name_.contains(NameOf(Std::kCoreModule)))
    return absl::OkStatus();
  return Failure("std is missing: pass `--dep PREFIX/share/dawn/std.ir`");
}

Declarations::Module& Declarations::NewModule(Symbol name) {
  Module& added = modules_.emplace_back();
  modules_by_name_.emplace(name, &added);
  return added;
}

Interface& Declarations::AddModule(Interface interface) {
  Module& added = NewModule(interface.module);
  added.interface = std::make_unique<Interface>(std::move(interface));
  return *added.interface;
}

void Declarations::RemoveModule(Symbol name) {
  const Interface* module = FindModule(name);
  if (module == nullptr) return;
  for (const Signature& function : module->functions)
    functions_.erase(function.name);
  for (const TypeDeclaration& type : module->types) types_.erase(type.name);
  for (const Trait& trait : module->traits) traits_.erase(trait.name);
  for (const Effect& effect : module->effects) effects_.erase(effect.name);
  for (const Impl& impl : module->impls) {
    if (FindOrNull(impls_, std::pair(impl.trait, HeadOf(impl.subject))) ==
        &impl)
      Unregister(impl);
  }
  modules_by_name_.erase(name);
  modules_.remove_if(
      [&](const Module& other) { return other.interface.get() == module; });
}

std::vector<std::reference_wrapper<const Interface>> Declarations::modules()
    const {
  std::vector<std::reference_wrapper<const Interface>> all;
  for (Module& module : modules_) all.emplace_back(Open(module));
  return all;
}

const Interface* Declarations::FindModule(Symbol name) const {
  Module* module = FindOrNull(modules_by_name_, name);
  return module == nullptr ? nullptr : &Open(*module);
}

template <typename Declaration>
const Declaration* Declarations::Find(const Table<Declaration>& table,
                                      Symbol name) const {
  const Declaration* found = FindOrNull(table, name);
  if (found != nullptr || !lazy_in_ || FindModule(ModuleOf(name)) == nullptr)
    return found;
  return FindOrNull(table, name);
}

const Signature* Declarations::FindFunction(Symbol name) const {
  return Find(functions_, name);
}
const TypeDeclaration* Declarations::FindType(Symbol name) const {
  return Find(types_, name);
}
const Trait* Declarations::FindTrait(Symbol name) const {
  return Find(traits_, name);
}
const Effect* Declarations::FindEffect(Symbol name) const {
  return Find(effects_, name);
}
const Impl* Declarations::FindImpl(Symbol trait, Type type) const {
  if (type->Is(TypeKind::kJava) &&
      (trait == Std::kEqTrait || trait == Std::kHashTrait))
    type = StdType(Std::kJavaValue);
  ImplKey key(trait, HeadOf(type));
  if (const Impl* impl = FindOrNull(impls_, key)) return impl;
  Module* module = FindOrNull(unopened_impls_, key);
  if (module == nullptr) return nullptr;
  Open(*module);
  return FindOrNull(impls_, key);
}
const Signature& Declarations::GetFunction(Symbol name) const {
  return Existing(FindFunction(name), name);
}
const TypeDeclaration& Declarations::GetType(Symbol name) const {
  return Existing(FindType(name), name);
}
const Trait& Declarations::GetTrait(Symbol name) const {
  return Existing(FindTrait(name), name);
}

Symbol Declarations::HeadOf(Type type) {
  if (!type->name.empty()) return type->name;
  if (!type->Is(TypeKind::kTuple) && !type->arguments.empty()) return Symbol();
  static auto* const heads = new absl::flat_hash_map<Type, Symbol>;
  Symbol& head = (*heads)[type];
  if (head.empty())
    head = Symbol(type->Is(TypeKind::kTuple)
                      ? absl::StrCat("Tuple", type->arguments.size())
                      : Print(type, {}));
  return head;
}

std::optional<Instance> Declarations::Resolve(Symbol trait, Type type) const {
  for (; type != nullptr; type = TargetOf(type)) {
    const Impl* impl = FindImpl(trait, type);
    if (impl == nullptr) continue;
    Instance instance{impl};
    instance.arguments.types.assign(impl->generics.types.size(), ErrorType());
    for (int i = 0; i < type->arguments.size(); ++i)
      instance.arguments.types[impl->subject->arguments[i]->index] =
          type->arguments[i];
    return instance;
  }
  return std::nullopt;
}

Type Declarations::AssociatedType(Symbol trait, int member, Type subject,
                                  const Generics& scope) const {
  if (subject->Is(TypeKind::kParameter)) {
    int index = FindAssociated(scope.types, trait, member, subject->index);
    return index < 0 ? ErrorType() : ParameterType(index);
  }
  std::optional<Instance> instance = Resolve(trait, subject);
  if (!instance) return ErrorType();
  CompleteArguments(instance->impl->generics, scope, instance->arguments);
  return instance->arguments.Apply(instance->impl->associated_types[member]);
}

Row Declarations::AssociatedEffect(Symbol trait, int member, Type subject,
                                   const Generics& scope) const {
  if (subject->Is(TypeKind::kParameter)) {
    int index = FindAssociated(scope.effects, trait, member, subject->index);
    return index < 0 ? Row() : Row::OfParameter(index);
  }
  std::optional<Instance> instance = Resolve(trait, subject);
  return instance ? instance->impl->associated_effects[member] : Row();
}

void Declarations::CompleteArguments(const Generics& generics,
                                     const Generics& scope,
                                     Substitution& arguments) const {
  arguments.types.resize(generics.types.size());
  arguments.rows.resize(generics.effects.size());
  for (int i = 0; i < generics.types.size(); ++i) {
    const Generic& generic = generics.types[i];
    if (generic.is_associated())
      arguments.types[i] =
          AssociatedType(generic.trait, generic.member,
                         arguments.types[generic.subject], scope);
  }
  for (int i = 0; i < generics.effects.size(); ++i) {
    const Generic& generic = generics.effects[i];
    if (generic.is_associated())
      arguments.rows[i] =
          AssociatedEffect(generic.trait, generic.member,
                           arguments.types[generic.subject], scope);
  }
}

Type Declarations::TargetOf(Type type) const {
  if (!type->Is(TypeKind::kNamed)) return nullptr;
  const TypeDeclaration& declaration = GetType(type->name);
  return declaration.form == TypeForm::kOpaque
             ? Substitute(declaration.target, type->arguments)
             : nullptr;
}

Type Declarations::Revealed(Type type) const {
  while (Type target = TargetOf(type)) type = target;
  return type;
}

Types Declarations::FieldsOf(Type type, int tag) const {
  if (type->Is(TypeKind::kTuple))
    return Types(type->arguments.begin(), type->arguments.end());
  Types fields = TypesOf(GetType(type->name).constructors.at(tag).fields);
  for (Type& field : fields) field = Substitute(field, type->arguments);
  return fields;
}

int Declarations::ConstructorCount(Type type) const {
  if (type->Is(TypeKind::kTuple)) return 1;
  return type->Is(TypeKind::kNamed)
             ? static_cast<int>(GetType(type->name).constructors.size())
             : 0;
}

}  // namespace dawn
