// Adds DUP, DROP, RELEASE, REUSE and FREE, so that each object is freed at its
// last use (Perceus).
#pragma once

#include "ir-schema/core/linked_program.h"

namespace dawn {

UnitPlan PlanOwnership(Summary& summary);

}  // namespace dawn
