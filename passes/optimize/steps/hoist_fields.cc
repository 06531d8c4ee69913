#include <algorithm>

#include "passes/optimize/steps/steps.h"

namespace dawn {

std::vector<bool> FindMaybeFillers(const Function& function) {
  std::vector<Var> fillers;
  Constant filler = FillerConstant(Layout::kRef);
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.constant == filler) fillers.push_back(instruction.result);
    }
  }
  return FollowJumps(function, std::move(fillers));
}

void HoistFields(Function& function) {
  std::vector<bool> may_be_filler = FindMaybeFillers(function);
  // Only a record that is never used whole dies at its last read.
  std::vector<bool> is_used_whole(function.variables.size());
  std::vector<std::vector<Instruction>> reads(function.variables.size());
  std::vector<const Instruction*> definitions = FindDefinitions(function);
  std::vector<bool> is_passed_on(function.variables.size());
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      bool is_read = instruction.Is(Op::kField) && instruction.shape->is_only;
      if (is_read) reads[instruction.arguments[0]].push_back(instruction);
      for (Var argument : instruction.arguments)
        is_used_whole[argument] = is_used_whole[argument] || !is_read;
      bool may_update =
          instruction.Is(Op::kCall) || instruction.Is(Op::kCallCode) ||
          (instruction.Is(Op::kPrimitive) && !instruction.arguments.empty() &&
           InfoOf(instruction.primitive).parameters[0].passing ==
               Passing::kUpdated);
      for (Var argument : may_update ? instruction.arguments : Vars()) {
        if (function.variables[argument] != Layout::kRef) continue;
        for (const Instruction* read = definitions[argument];
             read != nullptr && read->Is(Op::kField);
             read = definitions[read->arguments[0]])
          is_passed_on[read->arguments[0]] = true;
      }
    }
  }
  auto is_hoisted = [&](Var record) {
    return is_passed_on[record] && !is_used_whole[record] &&
           !may_be_filler[record] && reads[record].size() > 1;
  };
  for (Block& block : function.blocks) {
    std::vector<Instruction> instructions;
    auto read_fields = [&](Var defined, const auto& self) -> void {
      if (defined == kNoVar || !is_hoisted(defined)) return;
      for (const Instruction& read : reads[defined]) {
        instructions.push_back(read);
        self(read.result, self);
      }
    };
    for (Var parameter : block.parameters) read_fields(parameter, read_fields);
    for (Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kField) && is_hoisted(instruction.arguments[0]))
        continue;
      read_fields(instructions.emplace_back(std::move(instruction)).result,
                  read_fields);
    }
    block.instructions = std::move(instructions);
  }
}

}  // namespace dawn
