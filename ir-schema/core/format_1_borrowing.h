// Format 1 did not say which parameters `own` had borrowed.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// Works that out again by `own`'s rules, from the same code but for its counts.
void DeclareBorrowing(CoreModule& program);

}  // namespace dawn
