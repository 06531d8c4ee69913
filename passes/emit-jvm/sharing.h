// Finds where a sequence stops being one variable's alone.
//
// A primitive's new sequence is exclusive: the next update may change it rather
// than make another. That lasts while it is only read, or moved on by its last
// use. Before any other use, `Seq.share` ends it.
#pragma once

#include <utility>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/control_flow.h"

namespace dawn {

class Sharing {
 public:
  Sharing(const Function& function, const ControlFlow& flow);

  bool Shares(const Instruction& instruction, size_t argument) const {
    return uses_.contains({&instruction, argument});
  }

 private:
  absl::flat_hash_set<std::pair<const Instruction*, size_t>> uses_;
};

}  // namespace dawn
