// Tells an engine which branches are seldom taken. It then keeps values in
// registers along the others, where any call would make it store them.
//
// Clang writes no hints, so a rare path marks itself with a `nop`: see
// DAWN_RARELY in the runtime.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "passes/emit-wasm/function_body.h"

namespace dawn {

struct BranchHint {
  bool operator==(const BranchHint&) const = default;

  size_t offset;
  bool is_taken;
};

// For each `br_if` of which one side must come to a `nop` or a trap, in order.
std::vector<BranchHint> FindBranchHints(
    std::span<const ControlInstruction> controls);

}  // namespace dawn
