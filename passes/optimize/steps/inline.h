// Copies a callee's body in place of a call.
#pragma once

#include <span>
#include <vector>

#include "passes/optimize/steps/call_site.h"

namespace dawn {

// The sites are CALLs, in the order of the caller's instructions. Says whether
// there was one.
bool InlineCalls(const CoreModule& program, Function& caller,
                 std::span<const CallSite> sites);

// The instructions that will cost something once constants are folded.
int InlineSize(const Function& function);

// Whether some RETURN gives an object that the function has just built.
bool BuildsResult(const Function& function);

// The variables of which a field or the tag is read.
std::vector<bool> FindTakenApart(const Function& function);

}  // namespace dawn
