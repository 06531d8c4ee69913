// Places the counts by which an update knows that it may be in place.
//
// A count may be too high, as it frees nothing. So a holder that goes away
// seldom says so, and an exception needs no code at all.
#pragma once

#include <vector>

#include "ir-schema/core/core.h"
#include "passes/emit-jvm/demands.h"

namespace dawn {

// A claim takes the right to write from the other holders. These are the
// results of the claims that must not, as they only ask whether there are any.
std::vector<bool> FindIdleClaims(const Function& function);

// The program's function of that index, with three more operations, which are
// methods of runtime-jvm's `Counts`: DUP is `retain`, DROP is `release`, and a
// RELEASE of an object and of one of its fields is `inherit`.
Function WithCounts(const CoreModule& program, int function,
                    const Demands& demands);

}  // namespace dawn
