#include "ir-schema/core/lent.h"

namespace dawn {

Var ParentOf(const Instruction& instruction, const Function& function) {
  return instruction.lends_result() &&
                 function.variables[instruction.result] == Layout::kRef
             ? instruction.arguments[0]
             : kNoVar;
}

// Starts from all that could be lent, and withdraws what turns out not to be.
std::vector<bool> FindLent(const Function& function) {
  // An owned parameter is not lent, and nor is a value that is made here.
  Vars owned = function.parameters();
  for (int position : function.borrowed) owned[position] = kNoVar;
  std::vector<Var> withdrawn;
  for (Var parameter : owned) {
    if (parameter != kNoVar) withdrawn.push_back(parameter);
  }
  std::vector<Vars> dependents(function.variables.size());
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (Var parent = ParentOf(instruction, function); parent != kNoVar) {
        dependents[parent].push_back(instruction.result);
      } else if (instruction.result != kNoVar && !instruction.is_load()) {
        withdrawn.push_back(instruction.result);
      }
      for (size_t i = 0;
           instruction.Is(Op::kJump) && i < instruction.arguments.size(); ++i)
        dependents[instruction.arguments[i]].push_back(
            function.blocks[instruction.targets[0]].parameters[i]);
    }
  }
  // Nor is what is read from one of those, or given one by a jump.
  std::vector<bool> is_lent(function.variables.size(), true);
  while (!withdrawn.empty()) {
    Var var = withdrawn.back();
    withdrawn.pop_back();
    if (!is_lent[var]) continue;
    is_lent[var] = false;
    withdrawn.insert(withdrawn.end(), dependents[var].begin(),
                     dependents[var].end());
  }
  return is_lent;
}

}  // namespace dawn
