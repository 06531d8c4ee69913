// Builds new objects in the memory of dying ones.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// Pairs each RELEASE with the CONSTRUCTs of its size that follow it, one on
// each path, and frees the token on the other paths. Every target of a SWITCH
// must have that one way in.
void ReuseMemory(Function& function);

}  // namespace dawn
