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
  return instruction.result != kNoVar && !instruction.Is(Op::kCall) &&
         !instruction.Is(Op::kCallCode) && !instruction.Is(Op::kPart) &&
         SubjectOf(instruction.op) != Subject::kForeign;
}

bool TakesIndex(const Instruction& instruction) {
  return instruction.Is(Op::kElement) || instruction.Is(Primitive::kArrayGet) ||
         instruction.Is(Primitive::kArraySet) ||
         instruction.Is(Primitive::kArrayStore) ||
         instruction.Is(Primitive::kStringByte);
}

}  // namespace dawn
