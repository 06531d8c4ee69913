// Whether patterns cover a type, by Maranget's usefulness algorithm.
#pragma once

#include <string>
#include <vector>

#include "passes/lib/declarations.h"

namespace dawn {

struct Coverage {
  // A few values that no pattern matches, written as patterns.
  std::vector<std::string> missing;
  bool is_too_complex = false;
};

Coverage FindUncovered(const Declarations& declarations, Type type,
                       const std::vector<TypedNode*>& patterns,
                       size_t most_examples = 5);

}  // namespace dawn
