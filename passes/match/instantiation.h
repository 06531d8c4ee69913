// Keeps the few types that `link` needs, as Core has none.
#pragma once

#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/core.h"
#include "ir-schema/typed/typed.h"

namespace dawn {

// A function's `instantiations`, as core.proto describes them.
class Instantiations {
 public:
  // Ignores a call that needs no entry.
  void Note(const TypedNode& call);
  const std::vector<Instantiation>& all() const { return all_; }

 private:
  Constant TermOf(Type type);

  std::vector<Instantiation> all_;
  absl::flat_hash_set<std::pair<Symbol, std::vector<Constant>>> seen_;
  // A type can be exponentially larger than the graph of its parts.
  absl::flat_hash_map<Type, Constant> terms_;
};

}  // namespace dawn
