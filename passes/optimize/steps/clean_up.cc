#include <algorithm>
#include <utility>

#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

// The JUMPs into each block. Empty for the entry and for the targets of a TRY.
std::vector<std::vector<Instruction*>> JumpsInto(Function& function) {
  std::vector<std::vector<Instruction*>> jumps(function.blocks.size());
  for (Block& block : function.blocks) {
    if (block.terminator().Is(Op::kJump))
      jumps[block.terminator().targets[0]].push_back(&block.terminator());
  }
  return jumps;
}

template <typename Keep>
void FilterParameters(Block& block, const std::vector<Instruction*>& jumps,
                      const Keep& keep) {
  size_t kept = 0;
  for (size_t i = 0; i < block.parameters.size(); ++i) {
    if (!keep(i)) continue;
    block.parameters[kept] = block.parameters[i];
    for (Instruction* jump : jumps) jump->arguments[kept] = jump->arguments[i];
    ++kept;
  }
  block.parameters.resize(kept);
  for (Instruction* jump : jumps) jump->arguments.resize(kept);
}

// A parameter that is always given the same variable is that variable.
void RemoveConstantParameters(Function& function) {
  Aliases aliases(function);
  std::vector<std::vector<Instruction*>> jumps = JumpsInto(function);
  for (bool changed = true; std::exchange(changed, false);) {
    for (BlockId id = 0; id < function.blocks.size(); ++id) {
      if (jumps[id].empty()) continue;
      Block& block = function.blocks[id];
      FilterParameters(block, jumps[id], [&](size_t i) {
        Var only = kNoVar;
        for (const Instruction* jump : jumps[id]) {
          Var given = aliases.Resolve(jump->arguments[i]);
          if (given == block.parameters[i] || given == only) continue;
          if (std::exchange(only, given) != kNoVar) return true;
        }
        aliases.Set(block.parameters[i], only);
        changed = true;
        return false;
      });
    }
  }
  aliases.ApplyTo(function);
}

void RemoveDeadCode(Function& function) {
  std::vector<const Instruction*> definitions = FindDefinitions(function);
  std::vector<std::vector<Instruction*>> jumps = JumpsInto(function);
  std::vector<std::pair<BlockId, int>> places(function.variables.size());
  std::vector<bool> is_live(function.variables.size());
  std::vector<Var> pending;
  auto need = [&](Var var) {
    if (!is_live[var]) pending.push_back(var);
    is_live[var] = true;
  };
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    const Block& block = function.blocks[id];
    for (int i = 0; i < block.parameters.size(); ++i)
      places[block.parameters[i]] = {id, i};
    for (const Instruction& instruction : block.instructions) {
      if (!IsRemovable(instruction) && !instruction.Is(Op::kJump))
        std::for_each(instruction.arguments.begin(),
                      instruction.arguments.end(), need);
    }
  }
  while (!pending.empty()) {
    Var var = pending.back();
    pending.pop_back();
    if (definitions[var] != nullptr) {
      std::for_each(definitions[var]->arguments.begin(),
                    definitions[var]->arguments.end(), need);
    } else {
      for (const Instruction* jump : jumps[places[var].first])
        need(jump->arguments[places[var].second]);
    }
  }
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    Block& block = function.blocks[id];
    if (!jumps[id].empty())
      FilterParameters(block, jumps[id],
                       [&](size_t i) { return is_live[block.parameters[i]]; });
  }
  for (Block& block : function.blocks) {
    std::erase_if(block.instructions, [&](const Instruction& instruction) {
      return IsRemovable(instruction) && !is_live[instruction.result];
    });
  }
}

// Joins a block with its only successor, and copies a lone RETURN into the
// blocks that jump to it, which puts their calls in tail position.
void MergeBlocks(Function& function) {
  std::vector<int> entries(function.blocks.size());
  for (const Block& block : function.blocks) {
    for (BlockId target : block.terminator().targets) ++entries[target];
  }
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    Block& block = function.blocks[id];
    while (block.terminator().Is(Op::kJump) &&
           block.terminator().targets[0] != id) {
      Instruction& jump = block.terminator();
      Block& next = function.blocks[jump.targets[0]];
      if (next.instructions.size() == 1 && next.terminator().Is(Op::kReturn)) {
        Var value = next.terminator().arguments[0];
        auto* parameter =
            std::find(next.parameters.begin(), next.parameters.end(), value);
        jump = {.op = Op::kReturn,
                .arguments =
                    {parameter == next.parameters.end()
                         ? value
                         : jump.arguments[parameter - next.parameters.begin()]},
                .line = jump.line};
      } else if (entries[jump.targets[0]] == 1 && next.parameters.empty()) {
        block.instructions.pop_back();
        std::move(next.instructions.begin(), next.instructions.end(),
                  std::back_inserter(block.instructions));
        next.instructions = {{.op = Op::kUnreachable}};
      } else {
        break;
      }
    }
  }
}

}  // namespace

bool IsRemovable(const Instruction& instruction) {
  if (instruction.Is(Op::kPrimitive))
    return InfoOf(instruction.primitive).purity <= Purity::kChecked;
  return !IsTerminator(instruction.op) && !instruction.Is(Op::kCall) &&
         !instruction.Is(Op::kCallCode) &&
         SubjectOf(instruction.op) != Subject::kForeign;
}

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

void Aliases::ApplyTo(Function& function) const {
  for (Block& block : function.blocks) {
    for (Instruction& instruction : block.instructions) {
      for (Var& argument : instruction.arguments) argument = Resolve(argument);
    }
  }
}

void CleanUp(Function& function) {
  Compact(function);
  RemoveConstantParameters(function);
  RemoveDeadCode(function);
  MergeBlocks(function);
  Compact(function);
}

}  // namespace dawn
