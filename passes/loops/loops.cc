#include "passes/loops/loops.h"

#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {
namespace {

bool EndsInSelfTailCall(const Function& function, const Block& block) {
  if (block.instructions.size() < 2) return false;
  size_t index = block.instructions.size() - 2;
  const Instruction& call = block.instructions[index];
  return call.Is(Op::kCall) && call.function == function.name &&
         IsInTailPosition(function, block, index);
}

}  // namespace

void LoopSelfTailCalls(CoreModule& program) {
  for (Function& function : program.functions()) {
    std::vector<BlockId> callers;
    for (BlockId block = 0; block < function.blocks.size(); ++block) {
      if (EndsInSelfTailCall(function, function.blocks[block]))
        callers.push_back(block);
    }
    if (callers.empty()) continue;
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
      build.AddParameter(0, function.variables[parameter]);
    build.Jump(header, function.parameters());
    Compact(function);
  }
}

}  // namespace dawn
