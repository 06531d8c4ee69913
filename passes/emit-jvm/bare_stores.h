// HotSpot lifts the reads of an array's buffer out of a loop only if the loop
// never writes the local that holds the array.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// `array_store` gives the array that it takes, so its result is replaced by
// that. Counts must have been placed, as they follow the results.
void IgnoreStoreResults(Function& function);

}  // namespace dawn
