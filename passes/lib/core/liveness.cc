#include "passes/lib/core/liveness.h"

namespace dawn {

Liveness::Liveness(const Function& function, const ControlFlow& flow,
                   absl::FunctionRef<bool(Var)> is_tracked)
    : in(function.blocks.size()), out(function.blocks.size()) {
  std::vector<BlockId> defined_in(function.variables.size());
  std::vector<std::vector<BlockId>> used_in(function.variables.size());
  for (BlockId id : flow.order()) {
    for (Var parameter : function.blocks[id].parameters)
      defined_in[parameter] = id;
    for (const Instruction& instruction : function.blocks[id].instructions) {
      for (Var argument : instruction.arguments) {
        if (is_tracked(argument)) used_in[argument].push_back(id);
      }
      if (instruction.result != kNoVar) defined_in[instruction.result] = id;
    }
  }
  // Variables come in order, so the end of a list tells whether one is in it.
  auto add = [](Vars& list, Var var) {
    bool is_new = list.empty() || list.back() != var;
    if (is_new) list.push_back(var);
    return is_new;
  };
  for (Var var{}; var < used_in.size(); ++var) {
    for (std::vector<BlockId> pending = std::move(used_in[var]);
         !pending.empty();) {
      BlockId block = pending.back();
      pending.pop_back();
      if (block == defined_in[var] || !add(in[block], var)) continue;
      for (BlockId from : flow.predecessors(block)) {
        if (add(out[from], var)) pending.push_back(from);
      }
    }
  }
}

}  // namespace dawn
