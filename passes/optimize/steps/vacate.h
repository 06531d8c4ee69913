// Lets a container give up a value that is about to be replaced by an update of
// itself, as in `set(rows, i, rows[i] ++ [x])`. The update then finds it
// unshared, and works in place.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// For lists and maps. It goes by the names of std's functions, so it must run
// before they are inlined.
void VacateElements(const CoreModule& program, Function& function);

// For handler cells. It needs each call to be direct, so it must run last.
void VacateCells(CoreModule& program);

}  // namespace dawn
