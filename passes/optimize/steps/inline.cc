#include "passes/optimize/steps/inline.h"

#include <algorithm>
#include <utility>

#include "ir-schema/core/traced_line.h"
#include "passes/optimize/steps/analyses.h"

namespace dawn {

void InlineCall(const Instruction& call, const Function& callee,
                CoreBuilder& build) {
  Function& caller = build.function();
  auto first_var = static_cast<Var>(caller.variables.size());
  auto first_block = static_cast<BlockId>(caller.blocks.size());
  BlockId after =
      Shifted(static_cast<BlockId>(callee.blocks.size()), first_block);
  build.set_line(call.line);
  build.Jump(first_block, call.arguments);
  caller.variables.insert(caller.variables.end(), callee.variables.begin(),
                          callee.variables.end());
  // The copy is renumbered past the caller's own, and each RETURN is a jump.
  for (const Block& original : callee.blocks) {
    Block& block = caller.blocks.emplace_back(original);
    for (Var& parameter : block.parameters)
      parameter = Shifted(parameter, first_var);
    for (Instruction& instruction : block.instructions) {
      instruction.line = InlinedLine(instruction.line, call.line);
      if (instruction.result != kNoVar)
        instruction.result = Shifted(instruction.result, first_var);
      for (Var& argument : instruction.arguments)
        argument = Shifted(argument, first_var);
      for (BlockId& target : instruction.targets)
        target = Shifted(target, first_block);
      if (!instruction.Is(Op::kReturn)) continue;
      instruction.op = Op::kJump;
      instruction.targets = {after};
    }
  }
  caller.blocks.push_back({{call.result}});
  build.MoveTo(after);
}

bool InlineCalls(Function& caller, std::span<const InlinedCall> calls) {
  if (calls.empty()) return false;
  CoreBuilder build(caller);
  auto next = calls.begin();
  auto own_blocks = static_cast<BlockId>(caller.blocks.size());
  for (BlockId id = next->site.block; id < own_blocks; ++id) {
    std::vector<Instruction> instructions = build.Reopen(id);
    for (int index = 0; index < instructions.size(); ++index) {
      Instruction& instruction = instructions[index];
      if (next != calls.end() && next->site == CallSite{id, index}) {
        InlineCall(instruction, *next->body, build);
        ++next;
      } else {
        build.Add(std::move(instruction));
      }
    }
  }
  return true;
}

bool BuildsResult(const Function& function) {
  std::vector<const Instruction*> definitions = FindDefinitions(function);
  return std::any_of(
      function.blocks.begin(), function.blocks.end(), [&](const Block& block) {
        const Instruction& last = block.terminator();
        const Instruction* source =
            last.Is(Op::kReturn) ? definitions[last.arguments[0]] : nullptr;
        return source != nullptr && source->Is(Op::kConstruct);
      });
}

std::vector<bool> FindTakenApart(const Function& function) {
  std::vector<bool> is_taken_apart(function.variables.size());
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kField) || instruction.Is(Op::kTag))
        is_taken_apart[instruction.arguments[0]] = true;
    }
  }
  return is_taken_apart;
}

int InlineSize(const Function& function) {
  int size = 0;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (!instruction.is_load() && !instruction.Is(Op::kJump) &&
          !instruction.Is(Op::kReturn) && !instruction.Is(Op::kUnreachable))
        ++size;
    }
  }
  return size;
}

}  // namespace dawn
