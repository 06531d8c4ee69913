#pragma once

#include "ir-schema/core/summary.h"

namespace dawn {

// Removes `suspend`, `delimit`, `box`, `unbox` and `closure_capture`. Adds,
// only in functions that a control arm can suspend, a test after each call that
// may have done so, and a twin that goes on from a saved frame. A program with
// no control arm is left as it is.
void MakeResumable(const Summary& summary, CoreModule& program);

// Whether the program has anything for `MakeResumable` to do.
bool UsesControl(const Summary& summary);

}  // namespace dawn
