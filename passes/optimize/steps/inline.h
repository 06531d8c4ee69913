// Copies a callee's body in place of a call.
#pragma once

#include "passes/lib/core/core_builder.h"

namespace dawn {

// Ends the builder's block with the body of `callee`, and leaves the builder in
// a new block whose parameter is the call's result.
void InlineCall(const Instruction& call, const Function& callee,
                CoreBuilder& build);

// The instructions that will cost something once constants are folded.
int InlineSize(const Function& function);

// Whether some RETURN gives an object that the function has just built.
bool BuildsResult(const Function& function);

// The variables of which a field or the tag is read.
std::vector<bool> FindTakenApart(const Function& function);

}  // namespace dawn
