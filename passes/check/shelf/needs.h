// The functions and impls that evaluating constants may need. An impl is needed
// if a value of its type may arise.
#pragma once

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "passes/lib/typed/declarations.h"

namespace dawn {

// What is cut from one module.
struct LeftOut {
  absl::flat_hash_set<Symbol> functions;
  // Its own types whose impls are.
  absl::flat_hash_set<Symbol> impls_of;
};

// The trees of a module's functions, by their positions.
struct Trees {
  absl::FunctionRef<TypedNode*(size_t)> unpack;
  const std::vector<bool>& has_constant_literal;
};

class Needs {
 public:
  explicit Needs(const Declarations& declarations)
      : declarations_(declarations) {}

  void AddFunction(Symbol name) { functions_.insert(name); }
  void AddAllImpls() { has_all_impls_ = true; }

  // Adds what the module's constants need, and what its part of the needs so
  // far does. Then takes the rest out of it, but for a function that has a
  // literal to evaluate. Those that stay get their trees.
  LeftOut Cut(const Interface& interface, TypedModule& module,
              const Trees& trees);

 private:
  class Walk;

  const Declarations& declarations_;
  absl::flat_hash_set<Symbol> functions_;
  // By their names, and as they were met.
  absl::flat_hash_set<Symbol> named_types_;
  absl::flat_hash_set<Type> types_;
  bool has_all_impls_ = false;
};

}  // namespace dawn
