#include "passes/traits/traits.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "passes/lib/os/process_main.h"
#include "passes/lib/typed/typed_builder.h"
#include "passes/traits/derived.h"

namespace dawn {
namespace {

// The rows of a method's own effect parameters, which follow `inherited`
// others.
Rows OwnRows(RowSpan rows, size_t inherited) {
  return Rows(rows.begin() + inherited, rows.end());
}

void AppendRows(Rows& rows, RowSpan more) {
  rows.insert(rows.end(), more.begin(), more.end());
}

// Writes the functions of an impl that `check` only declared.
class ImplWriter {
 public:
  ImplWriter(const Declarations& declarations, TypedModule& module,
             const Impl& impl)
      : declarations_(declarations),
        module_(module),
        impl_(impl),
        trait_(declarations.GetTrait(impl.trait)) {}

  void Write() {
    for (size_t i = 0; i < trait_.methods.size(); ++i) {
      if (impl_.methods.at(i) != MethodOrigin::kWritten)
        WriteMethod(trait_.methods[i], impl_.methods[i]);
    }
    WriteDictionary();
  }

 private:
  TypedBuilder AddFunction(Symbol name, Generics generics, Purpose purpose,
                           Symbol owner) {
    return TypedBuilder(module_, module_.functions.emplace_back(TypedFunction{
                                     .name = name,
                                     .generics = std::move(generics),
                                     .purpose = purpose,
                                     .owner = owner,
                                     .source_name = Symbol(ShortName(owner))}));
  }

  void WriteMethod(Symbol method, MethodOrigin origin) {
    const Signature& signature =
        declarations_.GetFunction(ImplMethodName(impl_, method));
    TypedBuilder build = AddFunction(signature.name, signature.generics,
                                     origin == MethodOrigin::kDerived
                                         ? Purpose::kDerivedMethod
                                         : Purpose::kDefaultedMethod,
                                     method);
    TypedNodes parameters = build.BindAll(TypesOf(signature.parameters));
    TypedNode* body = nullptr;
    if (origin == MethodOrigin::kDerived) {
      body = DerivedBody(declarations_, impl_, method,
                         declarations_.FindModule(module_.module)->edition,
                         parameters, build);
    } else {
      Substitution arguments{impl_.associated_types, impl_.associated_effects};
      arguments.types.insert(arguments.types.begin(), impl_.subject);
      AppendRows(arguments.rows, OwnRows(signature.generics.Identity().rows,
                                         impl_.generics.effects.size()));
      body = build.Call(DefaultBodyName(method), signature.result,
                        build.UseAll(parameters), arguments);
    }
    build.function().lambda =
        build.Lambda(parameters, body, signature.result, signature.row);
  }

  void WriteDictionary() {
    TypedBuilder build = AddFunction(impl_.name, {impl_.generics.types},
                                     Purpose::kDictionary, trait_.name);
    TypedNodes slots;
    for (Symbol method : trait_.methods) {
      const Signature& signature =
          declarations_.GetFunction(ImplMethodName(impl_, method));
      Substitution arguments = signature.generics.Identity();
      TypedNodes parameters = build.BindAll(TypesOf(signature.parameters));
      // The slot binds the method's own effect parameters, so its pack is only
      // for named effects.
      slots.push_back(
          build.Lambda(parameters,
                       build.Call(signature.name, signature.result,
                                  build.UseAll(parameters), arguments),
                       signature.result, {.labels = signature.row.labels}));
      build.SetArguments(
          *slots.back(), {},
          OwnRows(arguments.rows, impl_.generics.effects.size()));
    }
    Type type = TupleType(Types(slots.size(), AnyType()));
    build.function().lambda =
        build.Lambda({}, build.Construct(type, 0, slots), type);
  }

  const Declarations& declarations_;
  TypedModule& module_;
  const Impl& impl_;
  const Trait& trait_;
};

class DictionaryPasser {
 public:
  DictionaryPasser(const Declarations& declarations, TypedModule& module,
                   TypedFunction& function)
      : declarations_(declarations),
        build_(module, function),
        generics_(function.generics),
        edition_(declarations.FindModule(module.module)->edition) {}

  void Run() {
    TypedFunction& function = build_.function();
    TypedNodes dictionaries;
    for (int i = 0; i < generics_.types.size(); ++i) {
      for (Symbol bound : generics_.types[i].bounds) {
        parameters_[{bound, i}] = dictionaries.emplace_back(
            build_.Bind(DictionaryType(bound), Symbol(ShortName(bound))));
      }
      function.generics.types[i].bounds.clear();
    }
    build_.AppendParameters(*function.lambda, dictionaries);
    Rewrite(*function.lambda);
  }

 private:
  Type DictionaryType(Symbol trait) const {
    return TupleType(
        Types(declarations_.GetTrait(trait).methods.size(), AnyType()));
  }

  Instance Choose(Symbol trait, Type type) const {
    std::optional<Instance> instance = declarations_.Resolve(trait, type);
    if (!instance)
      FailInternally(absl::StrCat(Print(type, generics_), " has no impl of ",
                                  trait.str()));
    declarations_.CompleteArguments(instance->impl->generics, generics_,
                                    instance->arguments);
    return *instance;
  }

  void AppendDictionaries(const Generics& callee, TypedNode& call) {
    TypedNodes dictionaries;
    for (size_t i = 0; i < callee.types.size(); ++i) {
      for (Symbol bound : callee.types[i].bounds)
        dictionaries.push_back(Dictionary(bound, call.arguments.types.at(i)));
    }
    build_.AppendChildren(call, dictionaries);
  }

  // The dictionaries that one is made of. A type's tree can be exponentially
  // larger than the type, so past a few, each is named and made only once.
  struct Parts {
    int count = 0;
    TypedNodes lets;
    absl::flat_hash_map<std::pair<Symbol, Type>, const TypedNode*> named;
  };

  TypedNode* Dictionary(Symbol trait, Type type) {
    Parts parts;
    TypedNode* whole = Dictionary(trait, type, parts);
    return parts.lets.empty() ? whole : build_.Block(parts.lets, whole);
  }

  TypedNode* Dictionary(Symbol trait, Type type, Parts& parts) {
    constexpr int kMostUnnamed = 64;
    // An opaque type may stand for a type parameter.
    while (declarations_.FindImpl(trait, type) == nullptr &&
           declarations_.TargetOf(type) != nullptr)
      type = declarations_.TargetOf(type);
    if (type->Is(TypeKind::kParameter))
      return build_.Use(parameters_.at({trait, type->index}));
    if (auto found = parts.named.find({trait, type});
        found != parts.named.end())
      return build_.Use(found->second);
    if (IsShownHere(trait, type)) return DictionaryShownHere(type);
    Instance instance = Choose(trait, type);
    TypedNode* call = build_.Call(instance.impl->name, DictionaryType(trait),
                                  {}, {instance.arguments.types});
    const std::vector<Generic>& generics = instance.impl->generics.types;
    TypedNodes dictionaries;
    for (size_t i = 0; i < generics.size(); ++i) {
      for (Symbol bound : generics[i].bounds)
        dictionaries.push_back(
            Dictionary(bound, instance.arguments.types.at(i), parts));
    }
    build_.SetChildren(*call, dictionaries);
    if (++parts.count <= kMostUnnamed) return call;
    return build_.Use(parts.named[{trait, type}] =
                          build_.Temporary(call, parts.lets));
  }

  // std is compiled once for all editions, so an edition that shows records in
  // its own way derives the `Show` of std's again, where it is used.
  bool IsShownHere(Symbol trait, Type type) const {
    if (trait != Std::kShowTrait || !Has(edition_, Feature::kShowWithEquals) ||
        !type->Is(TypeKind::kNamed) || !BelongsToStd(ModuleOf(type->name)) ||
        declarations_.GetType(type->name).form != TypeForm::kRecord ||
        absl::c_linear_search(being_shown_, type->name))
      return false;
    const Impl* impl = declarations_.FindImpl(trait, type);
    return impl != nullptr && impl->methods.at(0) == MethodOrigin::kDerived;
  }

  // The arguments are those of `show` or of `show_onto`, already rewritten.
  TypedNode* ShownHere(Type type, TypedNodes arguments) {
    if (arguments.size() == 1) arguments.push_back(build_.String(""));
    TypedNodes statements;
    for (TypedNode*& argument : arguments)
      argument = build_.Temporary(argument, statements);
    TypedNode* body = DerivedBody(
        declarations_, {.trait = NameOf(Std::kShowTrait), .subject = type},
        NameOf(Std::kShowOnto), edition_, arguments, build_);
    being_shown_.push_back(type->name);
    Rewrite(*body);
    being_shown_.pop_back();
    return build_.Block(statements, body);
  }

  TypedNode* DictionaryShownHere(Type type) {
    TypedNodes slots;
    for (const Types& types : {Types{type}, Types{type, StringType()}}) {
      TypedNodes parameters = build_.BindAll(types);
      slots.push_back(build_.Lambda(parameters,
                                    ShownHere(type, build_.UseAll(parameters)),
                                    StringType()));
    }
    return build_.Construct(DictionaryType(NameOf(Std::kShowTrait)), 0, slots);
  }

  // A default body runs only for an impl that has no other. Calling it by name
  // lets a tail call become a loop (spec 12.4).
  bool CallsOwnDefault(const Signature& method, Type subject) const {
    if (build_.function().purpose != Purpose::kDefaultBody ||
        build_.function().owner != method.name)
      return false;
    if (subject == ParameterType(0)) return true;
    std::optional<Instance> instance =
        declarations_.Resolve(method.owner, subject);
    return instance &&
           instance->impl->methods.at(method.index) == MethodOrigin::kDefault;
  }

  void Rewrite(TypedNode& node) {
    for (TypedNode* child : node.children) Rewrite(*child);
    // A comptime block has no signature, and no generics.
    const Signature* callee =
        node.Is(TypedKind::kCall)
            ? declarations_.FindFunction(CallNode(node).function)
            : nullptr;
    if (callee == nullptr) return;
    build_.MoveTo(node);
    if (callee->kind != FunctionKind::kMethod)
      return AppendDictionaries(callee->generics, node);

    Type subject = node.arguments.types.at(0);
    Rows own_rows = OwnRows(
        node.arguments.rows,
        declarations_.GetTrait(callee->owner).associated_effects.size());
    if (CallsOwnDefault(*callee, subject)) {
      node.text = build_.function().name;
      return AppendDictionaries(callee->generics, node);
    }
    // On a type parameter, the method is a slot of that bound's dictionary.
    if (!declarations_.Resolve(callee->owner, subject)) {
      // The method's own effect parameters travel beside the slot's pack.
      Substitution inherited = node.arguments.Copy();
      std::fill(inherited.rows.end() - std::ssize(own_rows),
                inherited.rows.end(), Row());
      TypeData slot = *node.arguments.Apply(callee->AsType());
      slot.row = inherited.Apply(callee->row);
      TypedNode* method = build_.Field(
          Intern(slot), Dictionary(callee->owner, subject), callee->index);
      node = *build_.Apply(node.type, method, CallNode(node).arguments);
      build_.SetArguments(node, {}, own_rows);
      return;
    }
    // On any other type it is the function of the one impl.
    Instance instance = Choose(callee->owner, subject);
    if (IsShownHere(callee->owner, subject)) {
      TypedList arguments = CallNode(node).arguments;
      node = *ShownHere(subject, {arguments.begin(), arguments.end()});
      return;
    }
    node.text = ImplMethodName(*instance.impl, callee->name);
    AppendRows(instance.arguments.rows, own_rows);
    build_.SetArguments(node, instance.arguments.types,
                        instance.arguments.rows);
    AppendDictionaries(instance.impl->generics, node);
  }

  const Declarations& declarations_;
  TypedBuilder build_;
  // With the bounds that the function itself loses.
  Generics generics_;
  Edition edition_;
  std::vector<Symbol> being_shown_;
  absl::flat_hash_map<std::pair<Symbol, int>, const TypedNode*> parameters_;
};

}  // namespace

void PassDictionaries(const Declarations& declarations, TypedModule& module) {
  for (const Impl& impl : declarations.FindModule(module.module)->impls)
    ImplWriter(declarations, module, impl).Write();
  for (TypedFunction& function : module.functions) {
    NotePosition(function.location);
    DictionaryPasser(declarations, module, function).Run();
  }
}

}  // namespace dawn
