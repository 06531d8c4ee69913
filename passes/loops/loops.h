// Removes self tail calls, which spec 12.4 guarantees to take no stack. Adds a
// block at the top of the function for them to jump to.
#pragma once

#include "ir-schema/core/linked_program.h"

namespace dawn {

UnitPlan PlanLoops(Summary& summary);

}  // namespace dawn
