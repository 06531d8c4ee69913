// What each instruction becomes: a few of the processor's, a test that sets its
// flags, or a call.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

// Whether it calls by a convention, and so clobbers registers.
bool IsCall(const Instruction& instruction);
bool IsTest(const Instruction& instruction);

}  // namespace dawn
