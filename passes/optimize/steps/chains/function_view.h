// A function's definitions, uses and `for` loops over lists.
#pragma once

#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/control_flow.h"
#include "passes/optimize/steps/call_site.h"
#include "passes/optimize/steps/std_calls.h"

namespace dawn {

// `for item in list`, whose cursor serves nothing else.
struct Walk {
  Var list;
  BlockId entry;
  BlockId header;
  BlockId body;
  BlockId exit;
  // Among the header's parameters.
  int cursor;
  // The results of its calls of `Iter`.
  Var start;
  Var item;
  Vars nexts;
};

// A snapshot of a function that has been cleaned up.
class FunctionView {
 public:
  FunctionView(const StdCalls& calls, const Function& function);

  const Function& function() const { return function_; }
  const ControlFlow& flow() const { return flow_; }
  const std::vector<const Instruction*>& definitions() const {
    return definitions_;
  }
  const Instruction& At(CallSite site) const {
    return function_.blocks[site.block].instructions[site.index];
  }
  // Where it is defined. A parameter has its index among the block's.
  CallSite PlaceOf(Var var) const { return places_[var]; }
  // One for each time that it is an argument.
  const std::vector<CallSite>& UsesOf(Var var) const { return uses_[var]; }
  // The intrinsic whose result it is, if any.
  std::optional<Std> SourceOf(Var var) const;

  const std::vector<Walk>& walks() const { return walks_; }
  // Null unless the block is the header or the body of a walk.
  const Walk* WalkAt(BlockId block) const;

 private:
  std::optional<Walk> FindWalk(BlockId header) const;
  bool FindSteps(Walk& walk) const;
  // The first instruction from `index` on that is no constant.
  const Instruction& WorkFrom(BlockId block, int index) const;

  const StdCalls& calls_;
  const Function& function_;
  ControlFlow flow_;
  std::vector<const Instruction*> definitions_;
  std::vector<CallSite> places_;
  std::vector<std::vector<CallSite>> uses_;
  std::vector<Walk> walks_;
  absl::flat_hash_map<BlockId, int> walk_indexes_;
};

// Whether the program never gets past the block, or the one that it jumps to.
bool IsDoomed(const Function& function, BlockId block);

// `clean-up` and `propagate`, until they change nothing.
void Normalize(Function& function);

}  // namespace dawn
