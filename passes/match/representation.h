// How values of a type lie in memory.
#pragma once

#include "absl/container/node_hash_map.h"
#include "ir-schema/core/core.h"
#include "passes/lib/typed/declarations.h"
#include "passes/match/field_tree.h"
#include "passes/match/type_recursion.h"

namespace dawn {

class Representation {
 public:
  explicit Representation(const Declarations& declarations)
      : declarations_(declarations), recursion_(declarations) {}

  // An opaque type has its target's. A type whose few constructors have no
  // fields is a byte, which holds the tag. A tuple, and a type that cannot
  // hold itself, is a value if that is small enough.
  Layout LayoutOf(Type type);
  Layouts LayoutsOf(TypeSpan types);
  // Of a tuple, or of a constructor of a type that is no byte.
  const FieldTree& FieldsOf(Type type, int tag);

 private:
  // In terms of the declaration's own type parameters.
  Layout DeclaredLayout(Symbol name);

  const Declarations& declarations_;
  TypeRecursion recursion_;
  absl::flat_hash_map<Symbol, Layout> declared_;
  absl::flat_hash_map<Type, Layout> layouts_;
  absl::node_hash_map<std::pair<Type, int>, FieldTree> fields_;
};

}  // namespace dawn
