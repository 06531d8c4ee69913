// Dawn's types as C's, under names by which runtime-c/gdb finds their terms.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/core.h"

namespace dawn {

// The body of each declaration that marks name.
using TypeBodies = absl::flat_hash_map<Symbol, Constant>;
TypeBodies FindTypeBodies(const CoreModule& program);

// The name itself, unless C or the printed code needs it. Then it gets a
// trailing underscore.
std::string CVariableName(Symbol name);

// The types of one translation unit.
class DebugTypes {
 public:
  explicit DebugTypes(const TypeBodies& bodies) : bodies_(bodies) {}

  // Defines it first. The struct of a record or a tuple has members, so that an
  // expression in the debugger can name its fields.
  std::string Spell(Constant type);
  // `CVariableName`, which `definitions` then keeps from being a macro.
  std::string NameOf(Symbol variable);
  std::string definitions() const;

  // The declarations, and all that has been spelled or renamed. Each line is a
  // term: its key, its arguments' keys, a tab and its head. A NUL ends it.
  std::string Table();

 private:
  struct Field {
    Symbol name;
    Constant type;
  };

  std::string KeyOf(Constant term);
  // What an opaque type stands for in the end, or else the type itself.
  Constant Revealed(Constant type) const;
  Layout LayoutOf(Constant type) const;
  // None unless the type is a tuple, or a record in one object.
  std::vector<Field> FieldsOf(Constant type) const;
  void DefineStruct(const std::string& name, const std::vector<Field>& fields);

  const TypeBodies& bodies_;
  absl::flat_hash_map<Constant, std::string> keys_;
  std::set<std::string> rows_;
  absl::flat_hash_set<Constant> spelled_;
  std::set<std::string> names_;
  std::string typedefs_;
  std::string structs_;
};

}  // namespace dawn
