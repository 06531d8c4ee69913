// Adds DUP, DROP, RELEASE, REUSE and FREE, so that each object is freed at its
// last use (Perceus).
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

void CountReferences(CoreModule& program);

}  // namespace dawn
