// How values of a type lie in memory.
#pragma once

#include "ir-schema/core/core.h"
#include "passes/lib/typed/declarations.h"

namespace dawn {

class Representation {
 public:
  explicit Representation(const Declarations& declarations)
      : declarations_(declarations) {}

  // An opaque type has its target's. A type whose few constructors have no
  // fields is a byte, which holds the tag.
  Layout LayoutOf(Type type);
  Layouts LayoutsOf(const std::vector<Type>& types);
  // Of a tuple, or of a constructor of a type whose layout is a reference.
  Shape ShapeOf(Type type, int tag);

 private:
  const Declarations& declarations_;
  absl::flat_hash_map<Type, Layout> layouts_;
  absl::flat_hash_map<std::pair<Type, int>, Shape> shapes_;
};

}  // namespace dawn
