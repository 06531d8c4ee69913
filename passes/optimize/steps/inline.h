// Copies a callee's body in place of a call.
#pragma once

#include <span>
#include <vector>

#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/call_site.h"

namespace dawn {

// Ends the builder's block with the body of `callee`, and leaves the builder in
// a new block whose parameter is the call's result.
void InlineCall(const Instruction& call, const Function& callee,
                CoreBuilder& build);

// A CALL, and the body that is to take its place.
struct InlinedCall {
  CallSite site;
  const Function* body;
};

// The calls are in the order of the caller's instructions. Says whether there
// was one.
bool InlineCalls(Function& caller, std::span<const InlinedCall> calls);

// The instructions that will cost something once constants are folded.
int InlineSize(const Function& function);

// Whether some RETURN gives an object that the function has just built.
bool BuildsResult(const Function& function);

// The variables of which a field or the tag is read.
std::vector<bool> FindTakenApart(const Function& function);

}  // namespace dawn
