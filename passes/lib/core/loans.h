// Which variables were read from which, for a pass that places counts.
//
// What was read from an object needs no count while that object, or one that
// holds it, is still to be used.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "ir-schema/core/core.h"

namespace dawn {

struct Loan {
  Var parent = kNoVar;
  // Which field of its parent it is, if that is known.
  int field = -1;
  Vars children;
  // At the place being rewritten.
  bool is_live = false;
  bool is_owned = false;
  int uses_left = 0;
};

// `Variable` extends `Loan` with what one pass needs.
template <typename Variable>
class Loans {
 public:
  explicit Loans(size_t count) : variables_(count) {}

  Variable& operator[](Var var) { return variables_[var]; }
  const Variable& operator[](Var var) const { return variables_[var]; }

  void Lend(Var parent, Var child, int field) {
    variables_[child].parent = parent;
    variables_[child].field = field;
    variables_[parent].children.push_back(child);
  }

  // Whether it or a variable below it is live.
  bool IsNeeded(Var var) const {
    return variables_[var].is_live ||
           std::ranges::any_of(variables_[var].children,
                               [&](Var child) { return IsNeeded(child); });
  }

  // Starts a block. Those with no live ancestor arrive with a count.
  void Enter(const Vars& incoming) {
    for (Var var : incoming) variables_[var].is_live = true;
    for (Var var : incoming) variables_[var].is_owned = !HasLiveAncestor(var);
  }

  void Leave(const Vars& live) {
    for (Var var : live) {
      variables_[var].uses_left = 0;
      variables_[var].is_live = variables_[var].is_owned = false;
    }
  }

  // Has `dup` give a count to the live variables at or nearest below `var`.
  void Adopt(Var var, absl::FunctionRef<void(Var)> dup) {
    if (!variables_[var].is_live) return AdoptChildren(var, dup);
    dup(var);
    variables_[var].is_owned = true;
  }

  void AdoptChildren(Var var, absl::FunctionRef<void(Var)> dup) {
    for (Var child : variables_[var].children) Adopt(child, dup);
  }

  // For a use that takes a count, and is no longer among `uses_left`. Says
  // whether the variable's own count goes to it.
  bool Move(Var var) {
    Loan& loan = variables_[var];
    if (loan.uses_left != 0) return false;
    loan.is_live = false;
    return std::exchange(loan.is_owned, false);
  }

 private:
  bool HasLiveAncestor(Var var) const {
    for (var = variables_[var].parent; var != kNoVar;
         var = variables_[var].parent) {
      if (variables_[var].is_live) return true;
    }
    return false;
  }

  std::vector<Variable> variables_;
};

}  // namespace dawn
