#include "passes/lib/typed/declarations.h"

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
  ASSIGN_OR_RETURN(Interface decoded, DecodeInterface(record));
  const Interface& interface = AddModule(std::move(decoded));
  for (const Signature& function : interface.functions) Register(function);
  for (const TypeDeclaration& type : interface.types) Register(type);
  for (const Trait& trait : interface.traits) Register(trait);
  for (const Effect& effect : interface.effects) Register(effect);
  for (const Impl& impl : interface.impls) Register(impl);
  return absl::OkStatus();
}

absl::Status Declarations::RequireStd() const {
  if (FindModule(NameOf(Std::kCoreModule)) != nullptr) return absl::OkStatus();
  return Failure("std is missing: pass `--dep PREFIX/share/dawn/std.ir`");
}

Interface& Declarations::AddModule(Interface interface) {
  Interface& added = modules_.emplace_back(std::move(interface));
  modules_by_name_.emplace(added.module, &added);
  return added;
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
  modules_.remove_if([&](const Interface& other) { return &other == module; });
}

const Interface* Declarations::FindModule(Symbol name) const {
  return FindOrNull(modules_by_name_, name);
}
const Signature* Declarations::FindFunction(Symbol name) const {
  return FindOrNull(functions_, name);
}
const TypeDeclaration* Declarations::FindType(Symbol name) const {
  return FindOrNull(types_, name);
}
const Trait* Declarations::FindTrait(Symbol name) const {
  return FindOrNull(traits_, name);
}
const Effect* Declarations::FindEffect(Symbol name) const {
  return FindOrNull(effects_, name);
}
const Impl* Declarations::FindImpl(Symbol trait, Type type) const {
  if (type->Is(TypeKind::kJava) &&
      (trait == Std::kEqTrait || trait == Std::kHashTrait))
    type = StdType(Std::kJavaValue);
  return FindOrNull(impls_, std::pair(trait, HeadOf(type)));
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
  if (type->Is(TypeKind::kTuple))
    return Symbol(absl::StrCat("Tuple", type->arguments.size()));
  return type->arguments.empty() ? Symbol(Print(type, {})) : Symbol();
}

std::optional<Instance> Declarations::Resolve(Symbol trait, Type type) const {
  for (; type != nullptr; type = TargetOf(type)) {
    const Impl* impl = FindImpl(trait, type);
    if (impl == nullptr) continue;
    Instance instance{
        impl, {std::vector<Type>(impl->generics.types.size(), ErrorType())}};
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
             ? Substitution{type->arguments}.Apply(declaration.target)
             : nullptr;
}

Type Declarations::Revealed(Type type) const {
  while (Type target = TargetOf(type)) type = target;
  return type;
}

std::vector<Type> Declarations::FieldsOf(Type type, int tag) const {
  if (type->Is(TypeKind::kTuple)) return type->arguments;
  std::vector<Type> fields =
      TypesOf(GetType(type->name).constructors.at(tag).fields);
  Substitution arguments{type->arguments};
  for (Type& field : fields) field = arguments.Apply(field);
  return fields;
}

int Declarations::ConstructorCount(Type type) const {
  if (type->Is(TypeKind::kTuple)) return 1;
  return type->Is(TypeKind::kNamed)
             ? static_cast<int>(GetType(type->name).constructors.size())
             : 0;
}

}  // namespace dawn
