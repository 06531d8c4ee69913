// Checks each read of an object, and each call through a label, against what is
// known of the value: that it is a constant, was built here, or came from a
// primitive.
//
// Valid programs hold such faults in code that cannot run, so a fault counts
// only where that is ruled out. Until `optimize`, that is everywhere but behind
// a switch that is known to go the other way. The optimiser also leaves code
// behind tests that exclude each other, and clones for calls that never happen.
// So from there on a fault counts only on the way that every call of a source
// function takes, or right after the instruction that made the value.
#pragma once

#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/core.h"
#include "ir-schema/core/signatures.h"

namespace dawn {

// The function must have passed the verifier's other checks, as the output of
// `stage`.
absl::Status VerifyShapes(const Function& function, const ControlFlow& flow,
                          const Signatures& signatures, Stage stage);

}  // namespace dawn
