// Removes RAISE and TRY. Adds, only in functions that can both run under a TRY
// and raise, a test of the failure flag after each call that may have set it.
// A failing function returns UNDEFINED, so `own` sees ordinary paths.
#pragma once

#include "ir-schema/core/linked_program.h"

namespace dawn {

UnitPlan PlanUnwind(Summary& summary);

}  // namespace dawn
