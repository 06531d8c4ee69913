// The one row of a list of lists that a fast loop updates. It is taken out
// before the loop and put back after it, so that in between the outer list does
// not change. In the copy, a version of the outer list is just its row.
#pragma once

#include <optional>

#include "passes/optimize/steps/loops/preheader.h"

namespace dawn {

class TakenRow {
 public:
  // `rows` has been claimed, and `index` is invariant.
  TakenRow(Preheader& before, Var rows, Var index);

  // Of the row as the loop finds it.
  Var length() const { return length_; }

  // What stands for the result of a primitive on the outer list, which has
  // `row` in its place. Nothing if it needs the list itself. Unless it stores,
  // its other arguments must be invariant.
  std::optional<Var> Apply(const Instruction& use, bool stores_filler);
  // Whether that result is a version of the outer list.
  static bool GivesRows(const Instruction& use);

  // Ends the preheader's tests, and gives the row.
  Var TakeOut();
  // Gives the outer list.
  Var PutBack(CoreBuilder& build, Var row) const;

 private:
  Var ElementAt(Var index);

  Preheader& before_;
  Var rows_;
  // What is left of it once the row is out.
  Var emptied_;
  Var index_;
  Var count_;
  Var length_;
};

}  // namespace dawn
