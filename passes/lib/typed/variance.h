// How a generic type uses each of its parameters, which says in which direction
// an argument's effect rows may differ (spec 6.2, rule 9).
#pragma once

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/container/node_hash_map.h"
#include "passes/lib/typed/declarations.h"

namespace dawn {

struct Variance {
  bool operator==(const Variance&) const = default;

  // A value of the type has the parameter's values as plain data.
  bool holds = false;
  // It has a function that hands them out.
  bool gives = false;
  // It has a function that is handed them.
  bool takes = false;
};

class Variances {
 public:
  explicit Variances(const Declarations& declarations)
      : declarations_(declarations) {}

  // The fields of every type in sight must be resolved.
  Variance Of(Type type, size_t argument);

 private:
  struct Entry {
    std::vector<Variance> parameters;
    // The types whose variance was worked out from this one's.
    absl::flat_hash_set<Symbol> users;
  };
  class Walk;

  Entry& EntryFor(Symbol type);
  void Solve();

  const Declarations& declarations_;
  absl::node_hash_map<Symbol, Entry> entries_;
  std::vector<Symbol> pending_;
};

}  // namespace dawn
