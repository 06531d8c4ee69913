// Which types must be objects, whatever their size.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "passes/lib/typed/declarations.h"

namespace dawn {

// The types of std that it, a pass or a runtime takes for references.
bool IsAlwaysObject(Symbol type);

class TypeRecursion {
 public:
  explicit TypeRecursion(const Declarations& declarations)
      : declarations_(declarations) {}

  // Whether its fields lead back to it, other than through a function, an array
  // or a type that is always an object. The answer is the same in every module.
  bool MayHoldItself(Symbol type);

 private:
  const Declarations& declarations_;
  absl::flat_hash_map<Symbol, bool> known_;
};

}  // namespace dawn
