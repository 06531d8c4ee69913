// Where each variable of a function is used for the last time.
//
// Before `own` there are no counts. The evaluator lets go of variables at these
// places instead, so an array with one `Value` left may be updated in place.
#pragma once

#include <cstdint>
#include <vector>

#include "ir-schema/core/core.h"

namespace dawn {

struct LastUses {
  // Held on the way into the block, and not needed in it or after it.
  Vars at_entry;
  // For each instruction, a bit for each of its first 64 arguments.
  std::vector<uint64_t> arguments;
};

// For each block. Empty for a function too large to be worth it.
std::vector<LastUses> FindLastUses(const Function& function);

}  // namespace dawn
