// What names mean, and what each module offers to others.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "ir-schema/syntax/edition.h"
#include "ir-schema/syntax/syntax.h"
#include "ir-schema/typed/typed.h"
#include "passes/lib/typed/declarations.h"

namespace dawn {

// At most one pointer is set. With none, the name has a diagnostic already.
struct Entity {
  bool is_broken() const {
    return function == nullptr && type == nullptr && trait == nullptr &&
           effect == nullptr;
  }
  // Of the declaration; for a constructor, of its type.
  Symbol name() const;
  Visibility visibility() const;
  const char* Noun() const;
  bool IsSameAs(const Entity& other) const {
    return function == other.function && type == other.type &&
           tag == other.tag && trait == other.trait && effect == other.effect;
  }

  // Also a constant, a method or an operation.
  const Signature* function = nullptr;
  const TypeDeclaration* type = nullptr;
  const Trait* trait = nullptr;
  const Effect* effect = nullptr;
  // Not negative when the name is a constructor of `type`.
  int tag = -1;
  // The import that bound the name, if any did.
  int import = -1;
  // Whether a type, trait or effect brought the name along.
  bool is_implied = false;
};

using NameTable = absl::flat_hash_map<Symbol, Entity>;

enum Namespace { kValues, kTypes };

struct Names {
  // Null when there is none.
  const Entity* Find(Namespace space, Symbol name) const;

  // Functions, constants and constructors; then types, traits and effects.
  std::array<NameTable, 2> tables;
  // Whether the module had a syntax error, which may have hidden a name.
  bool is_incomplete = false;
};

// The constructors, methods or operations that come with `entity`.
std::vector<std::pair<Symbol, Entity>> MembersOf(
    const Entity& entity, const Declarations& declarations);

class Exports {
 public:
  explicit Exports(const Declarations& declarations)
      : declarations_(declarations) {}

  // Every name of a checked module, private ones too, as `edition` sees them.
  const Names& Of(Symbol module, Edition edition);
  // What every module sees without a `use`. std's first modules see its core.
  const Names& Implicit(const Source& source);
  // The function of `module` that only the edition's overlay has, or null.
  const Signature* FindInOverlay(Edition edition, Symbol module,
                                 Symbol name) const;
  void MarkIncomplete(Symbol module) { incomplete_.push_back(module); }
  void Forget(Symbol module);

 private:
  void AddDeclared(const Interface& interface, Names& names) const;
  void AddReexport(Symbol qualified, Names& names) const;

  const Declarations& declarations_;
  absl::node_hash_map<std::pair<Symbol, Edition>, Names> cache_;
  // Core, and the traits of operators.
  std::optional<Names> within_std_;
  std::vector<Symbol> incomplete_;
};

// "std:list" as a `use` spells it: "std/list".
std::string ModulePath(Symbol module);
// Whether only std may import the module.
bool IsInternalModule(Symbol module);

// For the name of a type that the compiler owns, such as `Int`.
std::optional<TypeKind> BuiltinTypeKind(Symbol name);
inline bool IsBuiltinTypeName(Symbol name) {
  return BuiltinTypeKind(name).has_value();
}

}  // namespace dawn
