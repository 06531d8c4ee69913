// Checks the counts that `own` adds: on every path, each count is used up
// exactly once, and a reference is used only while some count keeps it alive.
#pragma once

#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/core.h"
#include "ir-schema/core/signatures.h"

namespace dawn {

// The function must have passed the verifier's other checks. Of a callee, only
// the signature is read.
absl::Status VerifyOwnership(const Function& function, const ControlFlow& flow,
                             const Signatures& signatures);

}  // namespace dawn
