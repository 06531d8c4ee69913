// Removes RAISE and TRY. Adds, only in functions that can both run under a TRY
// and raise, a test of the failure flag after each call that may have set it.
// A failing function returns a filler, so `own` sees ordinary paths.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

void Unwind(CoreModule& program);

}  // namespace dawn
