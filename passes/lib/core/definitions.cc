#include "passes/lib/core/definitions.h"

namespace dawn {

std::vector<const Instruction*> FindDefinitions(const Function& function) {
  std::vector<const Instruction*> definitions(function.variables.size());
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.result != kNoVar)
        definitions[instruction.result] = &instruction;
    }
  }
  return definitions;
}

bool IsRemovable(const Instruction& instruction) {
  if (instruction.Is(Op::kPrimitive))
    return InfoOf(instruction.primitive).is_removable();
  return !IsTerminator(instruction.op) && !instruction.Is(Op::kCall) &&
         !instruction.Is(Op::kCallCode) && !instruction.Is(Op::kPart) &&
         SubjectOf(instruction.op) != Subject::kForeign;
}

}  // namespace dawn
