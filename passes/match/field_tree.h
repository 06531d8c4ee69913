// Where a constructor's fields lie. Most are in one object. Those of a very
// wide one are in a tree of small objects, so that replacing a field takes code
// and time that grow with the logarithm of their number.
#pragma once

#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {

class FieldTree {
 public:
  static constexpr int kMostFlatFields = 32;

  // `flat` has all the fields. Unless `may_nest`, so has the one object.
  FieldTree(Shape flat, bool may_nest);

  // Of the outermost object.
  Shape shape() const { return shape_; }

  Var Construct(std::span<const Var> fields, CoreBuilder& build) const;
  Var Read(Var object, int index, CoreBuilder& build) const;
  // Reads what is kept before it calls `value`, so that the old object may be
  // gone by then. Gives kNoVar if `value` does.
  Var Replace(Var object, int index, absl::FunctionRef<Var()> value,
              CoreBuilder& build) const;

 private:
  Shape shape_;
  // None if the object holds the fields itself.
  std::vector<FieldTree> groups_;
  // The fields under each group but the last.
  int group_size_ = 1;
};

}  // namespace dawn
