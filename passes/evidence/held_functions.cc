#include "passes/evidence/held_functions.h"

#include <vector>

#include "absl/container/flat_hash_set.h"

namespace dawn {

bool MayHoldFunction(const Declarations& declarations, Type type) {
  // A named type is opened once, as its arguments are looked at each time.
  absl::flat_hash_set<Type> seen;
  absl::flat_hash_set<Symbol> opened;
  for (Types pending = {type}; !pending.empty();) {
    Type next = pending.back();
    pending.pop_back();
    if (next->Is(TypeKind::kFunction) || next->has_parameter) return true;
    if (!seen.insert(next).second) continue;
    pending.insert(pending.end(), next->arguments.begin(),
                   next->arguments.end());
    if (!next->Is(TypeKind::kNamed) || !opened.insert(next->name).second)
      continue;
    if (Type target = declarations.TargetOf(next)) pending.push_back(target);
    for (int tag = 0; tag < declarations.ConstructorCount(next); ++tag) {
      for (Type field : declarations.FieldsOf(next, tag))
        pending.push_back(field);
    }
  }
  return false;
}

}  // namespace dawn
