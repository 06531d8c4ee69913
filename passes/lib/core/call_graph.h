// Which functions name which.
#pragma once

#include <vector>

#include "ir-schema/core/core.h"
#include "ir-schema/core/references.h"

namespace dawn {

// Of a linked program. Functions are given by their index in it.
struct CallGraph {
  explicit CallGraph(const CoreModule& program);

  // One entry for each CALL or TRY.
  std::vector<std::vector<int>> callees;
  std::vector<std::vector<int>> callers;
  // Whether the function's label is taken.
  std::vector<bool> is_value;
};

// Drops the functions of a linked program that `main` does not reach.
void RemoveUnreachable(CoreModule& program);

// Whether the program may run on several threads of its own.
bool OffersJobs(const CoreModule& program);

}  // namespace dawn
