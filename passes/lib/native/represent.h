// Removes shapes from instructions, RELEASE and its tokens, and the type
// arguments of primitives. Adds loads and stores at offsets, allocation, tests
// of counts, and calls of runtime-c.
//
// It is the pass `represent`. The emitters apply it to what has skipped that.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// Takes a function that `own` has counted. A second time it changes nothing.
void Represent(Function& function);

// For a program that is the output of `stage`.
void EnsureRepresented(CoreModule& program, Stage stage);

// Whether a represented instruction is a test that the runtime marks so: that
// an object is an array, that it may be updated, or that an index is within it.
bool IsNearlyAlwaysTrue(const Instruction& instruction);

}  // namespace dawn
