// What each name in a module's text means, for editors and for `doc`.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "ir-schema/syntax/syntax.h"
#include "ir-schema/typed/type.h"
#include "passes/check/names/names.h"

namespace dawn {

// A declaration, named in a way that outlives the checking of its module.
struct Referent {
  enum class Sort {
    kNothing,
    // `name` is the module, and `binder` the offset of the name that binds it.
    kLocal,
    kModule,
    // "m.f": a function, a constant, a method or an operation.
    kValue,
    // "m.T": a type, a trait or an effect. A record's constructor is its type.
    kType,
    // "m.T.Constructor", "m.T.Constructor.field", "m.f.parameter",
    // "m.Trait.Item".
    kMember,
  };

  static Referent Of(const Entity& entity);
  static Referent Member(Symbol owner, Symbol name) {
    return {Sort::kMember, Qualify(owner, name.str())};
  }
  static Referent Local(Symbol module, Span binder) {
    return {Sort::kLocal, module, binder.begin};
  }

  bool Is(Sort other) const { return sort == other; }
  bool exists() const { return sort != Sort::kNothing; }
  bool operator==(const Referent&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, const Referent& referent) {
    return H::combine(std::move(state), referent.sort, referent.name,
                      referent.binder);
  }

  Sort sort = Sort::kNothing;
  Symbol name;
  int binder = 0;
};

struct Mention {
  Span span;
  Referent referent;
  // Of a local, or of a field that is read.
  Type type = nullptr;
  const Generics* generics = nullptr;
};

// What could be written at `offset`, where there is a name.
struct Probe {
  bool IsIn(Span span) const {
    return span.begin <= offset && offset < span.end;
  }

  int offset = -1;
  // The locals in scope, as their binders.
  std::vector<Mention> locals;
  // What stands before the dot.
  Type receiver = nullptr;
  // The parameters or fields that the name could introduce an argument for.
  std::vector<Referent> slots;
};

// What would mend the error at `span`.
struct Repair {
  enum class Kind { kImportModule, kImportName, kAddArms };

  // What stands in a pattern for that one of `constructors`.
  static std::string Placeholder(size_t index) {
    return "<" + std::to_string(index) + ">";
  }

  Kind kind;
  Span span;
  // The module's path, or else the missing patterns.
  std::vector<std::string> texts;
  std::vector<Referent> constructors;
};

struct NameIndex {
  // The span of `name`, which ends `span`.
  static Span Tail(Span span, absl::string_view name) {
    return {std::max<int>(span.begin, span.end - static_cast<int>(name.size())),
            span.end};
  }

  std::vector<Mention> mentions;
  std::deque<Generics> generics;
  // By namespace, the names that the module declares or imports; and its
  // aliases of modules.
  std::array<absl::flat_hash_map<Symbol, Referent>, 2> names;
  absl::flat_hash_map<Symbol, Symbol> aliases;
  std::vector<Repair> repairs;
  Probe probe;
};

}  // namespace dawn
