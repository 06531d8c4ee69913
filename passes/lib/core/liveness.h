// Which variables are still to be used, at the edges of each block.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "ir-schema/core/control_flow.h"

namespace dawn {

struct Liveness {
  // Only for the variables that `is_tracked` admits.
  Liveness(const Function& function, const ControlFlow& flow,
           absl::FunctionRef<bool(Var)> is_tracked);

  // Sorted, for each block. A block's own parameters are not in its `in`.
  std::vector<Vars> in;
  std::vector<Vars> out;
};

}  // namespace dawn
