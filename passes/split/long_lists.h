// Bounds the size of each single instruction.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {

// One rule serves parameters, arguments and fields alike: a list that is too
// long becomes a list of tuples, each with a run of its values.
class ListShortener {
 public:
  void Shorten(Function& function);

 private:
  void Add(Instruction instruction, CoreBuilder& build);
  Constant Shorten(Constant constant);

  absl::flat_hash_map<Constant, Constant> constants_;
};

}  // namespace dawn
