#include "passes/lib/core/clean_up.h"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "passes/lib/core/aliases.h"
#include "passes/lib/core/core_builder.h"
#include "passes/lib/core/definitions.h"

namespace dawn {
namespace {

using Jumps = std::vector<Instruction*>;

// The JUMPs into each block. Empty for the entry and for the targets of a TRY.
std::vector<Jumps> JumpsInto(Function& function) {
  std::vector<Jumps> jumps(function.blocks.size());
  for (Block& block : function.blocks) {
    if (block.terminator().Is(Op::kJump))
      jumps[block.terminator().targets[0]].push_back(&block.terminator());
  }
  return jumps;
}

// Removes each parameter whose index `keep` refuses, and what the jumps give
// it. Says whether there was one.
template <typename Keep>
bool FilterParameters(Block& block, const Jumps& jumps, const Keep& keep) {
  size_t kept = 0;
  for (size_t i = 0; i < block.parameters.size(); ++i) {
    if (!keep(i)) continue;
    block.parameters[kept] = block.parameters[i];
    for (Instruction* jump : jumps) jump->arguments[kept] = jump->arguments[i];
    ++kept;
  }
  if (kept == block.parameters.size()) return false;
  block.parameters.resize(kept);
  for (Instruction* jump : jumps) jump->arguments.resize(kept);
  return true;
}

// The one variable, other than itself, that the jumps give a parameter. kNoVar
// when there are several.
Var OnlySource(const Block& block, size_t index, const Jumps& jumps,
               const Aliases& aliases) {
  Var only = kNoVar;
  for (const Instruction* jump : jumps) {
    Var given = aliases.Resolve(jump->arguments[index]);
    if (given == block.parameters[index] || given == only) continue;
    if (only != kNoVar) return kNoVar;
    only = given;
  }
  return only;
}

// A parameter that is always given the same variable is that variable.
bool RemoveConstantParameters(Function& function) {
  Aliases aliases(function);
  std::vector<Jumps> jumps = JumpsInto(function);
  auto sweep = [&] {
    bool removed = false;
    for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
      Block& block = function.blocks[id];
      removed |= FilterParameters(block, jumps[id], [&](size_t i) {
        Var only = OnlySource(block, i, jumps[id], aliases);
        if (only != kNoVar) aliases.Set(block.parameters[i], only);
        return only == kNoVar;
      });
    }
    return removed;
  };
  if (!sweep()) return false;
  // Removing one may leave another with one source, as around a loop.
  while (sweep()) {
  }
  aliases.ApplyTo(function);
  return true;
}

// Marks from the uses backwards, so that a cycle of dead values stays unmarked.
std::vector<bool> FindNeeded(const Function& function,
                             const std::vector<Jumps>& jumps) {
  std::vector<bool> is_needed(function.variables.size());
  std::vector<Var> pending;
  auto need = [&](Var var) {
    if (!is_needed[var]) pending.push_back(var);
    is_needed[var] = true;
  };

  // An instruction that must stay needs its arguments. A jump needs only those
  // whose parameters turn out to be needed.
  std::vector<std::pair<BlockId, int>> places(function.variables.size());
  for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
    const Block& block = function.blocks[id];
    for (int i = 0; i < block.parameters.size(); ++i)
      places[block.parameters[i]] = {id, i};
    for (const Instruction& instruction : block.instructions) {
      if (!IsRemovable(instruction) && !instruction.Is(Op::kJump))
        std::ranges::for_each(instruction.arguments, need);
    }
  }

  // A needed variable needs what it is made from.
  std::vector<const Instruction*> definitions = FindDefinitions(function);
  while (!pending.empty()) {
    Var var = pending.back();
    pending.pop_back();
    if (definitions[var] != nullptr) {
      std::ranges::for_each(definitions[var]->arguments, need);
    } else {
      auto [block, index] = places[var];
      for (const Instruction* jump : jumps[block]) need(jump->arguments[index]);
    }
  }
  return is_needed;
}

bool RemoveDeadCode(Function& function) {
  std::vector<Jumps> jumps = JumpsInto(function);
  std::vector<bool> is_needed = FindNeeded(function, jumps);
  bool changed = false;
  // Parameters go first, as erasing instructions moves the jumps.
  for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
    if (jumps[id].empty()) continue;
    Block& block = function.blocks[id];
    changed |= FilterParameters(block, jumps[id], [&](size_t i) {
      return is_needed[block.parameters[i]];
    });
  }
  auto is_dead = [&](const Instruction& instruction) {
    return IsRemovable(instruction) && !is_needed[instruction.result];
  };
  for (Block& block : function.blocks)
    changed |= std::erase_if(block.instructions, is_dead) > 0;
  return changed;
}

// What `jump` comes to, when its target does nothing but return.
Instruction ReturnFor(const Instruction& jump, const Block& target) {
  Vars values = target.terminator().arguments;
  for (Var& value : values) {
    auto parameter = std::ranges::find(target.parameters, value);
    if (parameter != target.parameters.end())
      value = jump.arguments[parameter - target.parameters.begin()];
  }
  return {.op = Op::kReturn, .arguments = values, .line = jump.line};
}

// Joins a block with its only successor, and copies a lone RETURN into the
// blocks that jump to it, which puts their calls in tail position.
bool MergeBlocks(Function& function) {
  std::vector<int> entries(function.blocks.size());
  for (const Block& block : function.blocks) {
    for (BlockId target : block.terminator().targets) ++entries[target];
  }
  bool changed = false;
  for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
    Block& block = function.blocks[id];
    while (block.terminator().Is(Op::kJump) &&
           block.terminator().targets[0] != id) {
      Instruction& jump = block.terminator();
      Block& next = function.blocks[jump.targets[0]];
      if (next.instructions.size() == 1 && next.terminator().Is(Op::kReturn)) {
        jump = ReturnFor(jump, next);
      } else if (entries[jump.targets[0]] == 1 && next.parameters.empty()) {
        block.instructions.pop_back();
        std::ranges::move(next.instructions,
                          std::back_inserter(block.instructions));
        next.instructions = {{.op = Op::kUnreachable}};
      } else {
        break;
      }
      changed = true;
    }
  }
  return changed;
}

}  // namespace

bool CleanUp(Function& function) {
  bool changed = RemoveConstantParameters(function);
  changed |= RemoveDeadCode(function);
  changed |= MergeBlocks(function);
  if (changed) Compact(function);
  return changed;
}

}  // namespace dawn
