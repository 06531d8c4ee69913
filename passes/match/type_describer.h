// Types as the terms that marks carry, with the declarations that they name.
//
// A term's head is a declared type's full name, or one of `Int`, `Float`,
// `Bool`, `Unit`, `String`, `Bytes`, `Array`, `Tuple`, `Function`, `Cell` and
// `Any`. A declaration is `$declaration(NAME, BODY)`. Its body is
// `opaque(TYPE)`, or `sum`, `record` or `record=` of
// `CONSTRUCTOR(FIELD(TYPE))`. `show` spells the last with equals signs.
#pragma once

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/constant.h"
#include "passes/lib/typed/declarations.h"

namespace dawn::match {

class TypeDescriber {
 public:
  TypeDescriber(const Declarations& declarations, Symbol module)
      : declarations_(declarations), module_(module) {}

  Constant TermOf(Type type);
  // An array of those that the terms so far name, at any depth.
  Constant Declared();

 private:
  Constant BodyOf(const TypeDeclaration& type);

  const Declarations& declarations_;
  Symbol module_;
  absl::flat_hash_map<Type, Constant> terms_;
  std::vector<Symbol> names_;
  absl::flat_hash_set<Symbol> is_named_;
};

}  // namespace dawn::match
