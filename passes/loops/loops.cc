#include "passes/loops/loops.h"

#include "absl/algorithm/container.h"
#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {
namespace {

void LoopSelfTailCalls(Function& function) {
  std::vector<BlockId> callers;
  for (BlockId block = kEntryBlock; block < function.blocks.size(); ++block) {
    if (EndsInSelfTailCall(function, function.blocks[block]))
      callers.push_back(block);
  }
  if (callers.empty()) return;
  BlockId header = function.NewBlock();
  for (BlockId caller : callers) {
    Block& block = function.blocks[caller];
    block.instructions.pop_back();
    Instruction& call = block.terminator();
    call = {.op = Op::kJump,
            .arguments = call.arguments,
            .targets = {header},
            .line = call.line};
  }
  // Nothing may jump to the entry, so the old one becomes the header.
  std::swap(function.blocks[0], function.blocks[header]);
  CoreBuilder build(function);
  for (Var parameter : function.blocks[header].parameters)
    build.AddParameter(kEntryBlock, function.variables[parameter]);
  build.Jump(header, function.parameters());
  Compact(function);
}

}  // namespace

UnitPlan PlanLoops(Summary& summary) {
  return {
      .may_change =
          [&](int index) {
            return absl::c_linear_search(summary.facts[index].calls, index);
          },
      .rewrite = [](int, Function& function) { LoopSelfTailCalls(function); }};
}

}  // namespace dawn
