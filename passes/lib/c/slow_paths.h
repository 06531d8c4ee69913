// Finds the functions that only the slow paths of collections call. A C
// compiler inlines whatever is called once, and each fast path would then pay
// for the registers and the code of a slow one.
#pragma once

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/core.h"

namespace dawn {

// For each block: whether it is reached while every object is an array, is
// unshared and is long enough, where the code expects that.
std::vector<bool> FindUsualBlocks(const Function& function);

// Those that the others among `functions`, which are represented, call only
// where an object has turned out to be no array, shared, or too short.
absl::flat_hash_set<Symbol> FindSlowPaths(
    const std::vector<const Function*>& functions);

}  // namespace dawn
