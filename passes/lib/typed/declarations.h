// Every declaration in sight, by name, and the choice of impls among them.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/typed/typed.h"

namespace dawn {

// An impl, with its type parameters set for one subject.
struct Instance {
  const Impl* impl;
  Substitution arguments;
};

class Declarations {
 public:
  Declarations() = default;
  // For a pass's process. It decodes an interface only when something in it is
  // asked for, and exits as that pass, for bad IR, if it then proves damaged.
  explicit Declarations(Stage pass) : lazy_in_(pass) {}

  absl::Status AddIfInterface(const Record& record);
  // Fails unless std's core is here, which it is not when `--dep` is missing.
  absl::Status RequireStd() const;

  // `check` adds a module, and then its declarations one at a time.
  Interface& AddModule(Interface interface);
  void Register(const Signature& function) {
    functions_.emplace(function.name, &function);
  }
  void Register(const TypeDeclaration& type) {
    types_.emplace(type.name, &type);
  }
  void Register(const Trait& trait) { traits_.emplace(trait.name, &trait); }
  void Register(const Effect& effect) {
    effects_.emplace(effect.name, &effect);
  }
  void Register(const Impl& impl) {
    impls_.emplace(std::pair(impl.trait, HeadOf(impl.subject)), &impl);
  }
  void Unregister(const Impl& impl) {
    impls_.erase(std::pair(impl.trait, HeadOf(impl.subject)));
  }

  // Does nothing when there is no such module.
  void RemoveModule(Symbol name);

  // In the order in which they were added.
  std::vector<std::reference_wrapper<const Interface>> modules() const;
  // These give null when there is none.
  const Interface* FindModule(Symbol name) const;
  const Signature* FindFunction(Symbol name) const;
  const TypeDeclaration* FindType(Symbol name) const;
  const Trait* FindTrait(Symbol name) const;
  const Effect* FindEffect(Symbol name) const;
  // The impl written for the type's own head.
  const Impl* FindImpl(Symbol trait, Type type) const;

  // These take a missing declaration for an internal error.
  const Signature& GetFunction(Symbol name) const;
  const TypeDeclaration& GetType(Symbol name) const;
  const Trait& GetTrait(Symbol name) const;

  // The impl for a type, or else for what an opaque type stands for. Whether
  // that fallback is allowed is for `check` to say.
  std::optional<Instance> Resolve(Symbol trait, Type type) const;
  // The parameter that stands for an associated type or effect, or its value in
  // the subject's impl. `scope` gives a parameter subject its meaning.
  Type AssociatedType(Symbol trait, int member, Type subject,
                      const Generics& scope) const;
  Row AssociatedEffect(Symbol trait, int member, Type subject,
                       const Generics& scope) const;
  // Given arguments for the declared parameters of `generics`, fills in those
  // that bounds brought.
  void CompleteArguments(const Generics& generics, const Generics& scope,
                         Substitution& arguments) const;

  // What an opaque type stands for. Null for any other type.
  Type TargetOf(Type type) const;
  // What an opaque type stands for in the end, or else the type itself.
  Type Revealed(Type type) const;
  // The field types of a tuple, or of the constructor `tag` of a named type.
  Types FieldsOf(Type type, int tag) const;
  // 1 for a tuple. 0 for a type that has no constructors to match on.
  int ConstructorCount(Type type) const;

  // What an impl is chosen by: "Int", "std:internal/vector.List", "Tuple2".
  static Symbol HeadOf(Type type);

 private:
  struct Module {
    // Null until `record` is decoded.
    std::unique_ptr<Interface> interface;
    Record record;
  };
  template <typename Declaration>
  using Table = absl::flat_hash_map<Symbol, const Declaration*>;
  // A trait, and the head of a type.
  using ImplKey = std::pair<Symbol, Symbol>;

  Module& NewModule(Symbol name);
  // Decodes the module and registers its declarations, unless that is done.
  const Interface& Open(Module& module) const;
  void RegisterAll(const Module& module) const;
  template <typename Declaration>
  const Declaration* Find(const Table<Declaration>& table, Symbol name) const;

  std::optional<Stage> lazy_in_;
  // A look-up may open a module, which fills the tables.
  mutable std::list<Module> modules_;
  absl::flat_hash_map<Symbol, Module*> modules_by_name_;
  mutable Table<Signature> functions_;
  mutable Table<TypeDeclaration> types_;
  mutable Table<Trait> traits_;
  mutable Table<Effect> effects_;
  mutable absl::flat_hash_map<ImplKey, const Impl*> impls_;
  // The first module that has each impl, if that is still to be opened.
  mutable absl::flat_hash_map<ImplKey, Module*> unopened_impls_;
};

}  // namespace dawn
