#include "passes/lib/core/clean_up.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "passes/lib/core/aliases.h"
#include "passes/lib/core/core_builder.h"
#include "passes/lib/core/definitions.h"

namespace dawn {
namespace {

using Jumps = std::span<Instruction* const>;

// The JUMPs into each block that has parameters. None for the entry and for the
// targets of a TRY. Stale once an instruction is added or removed.
class JumpsInto {
 public:
  explicit JumpsInto(Function& function) : starts_(function.blocks.size() + 1) {
    auto passes_on = [](const Instruction& last) {
      return last.Is(Op::kJump) && !last.arguments.empty();
    };
    // A counting sort by target, which fills each range from its end.
    for (const Block& block : function.blocks) {
      if (passes_on(block.terminator()))
        ++starts_[block.terminator().targets[0]];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    jumps_.resize(starts_.back());
    for (Block& block : function.blocks) {
      if (Instruction& last = block.terminator(); passes_on(last))
        jumps_[--starts_[last.targets[0]]] = &last;
    }
  }

  Jumps operator[](BlockId block) const {
    return {jumps_.data() + starts_[block], jumps_.data() + starts_[block + 1]};
  }
  bool empty() const { return jumps_.empty(); }

 private:
  std::vector<int> starts_;
  std::vector<Instruction*> jumps_;
};

// Removes each parameter whose index `keep` refuses, and what the jumps give
// it. Says whether there was one.
template <typename Keep>
bool FilterParameters(Block& block, Jumps jumps, const Keep& keep) {
  size_t kept = 0;
  for (size_t i = 0; i < block.parameters.size(); ++i) {
    if (!keep(i)) continue;
    if (kept++ == i) continue;
    block.parameters[kept - 1] = block.parameters[i];
    for (Instruction* jump : jumps)
      jump->arguments[kept - 1] = jump->arguments[i];
  }
  if (kept == block.parameters.size()) return false;
  block.parameters.resize(kept);
  for (Instruction* jump : jumps) jump->arguments.resize(kept);
  return true;
}

// The one variable, other than itself, that the jumps give a parameter. kNoVar
// when there are several.
Var OnlySource(const Block& block, size_t index, Jumps jumps,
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
bool RemoveConstantParameters(Function& function, const JumpsInto& jumps) {
  if (jumps.empty()) return false;
  Aliases aliases(function);
  auto sweep = [&] {
    bool removed = false;
    for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
      if (jumps[id].empty()) continue;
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

struct Source {
  // Null for a parameter, which is at `index` in `block`.
  const Instruction* instruction = nullptr;
  BlockId block = kEntryBlock;
  int index = 0;
  bool is_needed = false;
};

// Marks from the uses backwards, so that a cycle of dead values stays unmarked.
std::vector<Source> FindNeeded(const Function& function,
                               const JumpsInto& jumps) {
  std::vector<Source> sources(function.variables.size());
  std::vector<Var> pending;
  pending.reserve(sources.size());
  auto need = [&](Var var) {
    if (!std::exchange(sources[var].is_needed, true)) pending.push_back(var);
  };

  // An instruction that must stay needs its arguments. A jump needs only those
  // whose parameters turn out to be needed.
  for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
    const Block& block = function.blocks[id];
    for (int i = 0; i < block.parameters.size(); ++i) {
      sources[block.parameters[i]].block = id;
      sources[block.parameters[i]].index = i;
    }
    for (const Instruction& instruction : block.instructions) {
      if (instruction.result != kNoVar) {
        sources[instruction.result].instruction = &instruction;
        if (!IsRemovable(instruction)) need(instruction.result);
      } else if (!instruction.Is(Op::kJump)) {
        std::ranges::for_each(instruction.arguments, need);
      }
    }
  }

  // A needed variable needs what it is made from.
  while (!pending.empty()) {
    const Source& source = sources[pending.back()];
    pending.pop_back();
    if (source.instruction != nullptr) {
      std::ranges::for_each(source.instruction->arguments, need);
    } else {
      for (const Instruction* jump : jumps[source.block])
        need(jump->arguments[source.index]);
    }
  }
  return sources;
}

bool RemoveDeadCode(Function& function, const JumpsInto& jumps) {
  std::vector<Source> sources = FindNeeded(function, jumps);
  bool changed = false;
  // Parameters go first, as erasing instructions moves the jumps.
  for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
    if (jumps[id].empty()) continue;
    Block& block = function.blocks[id];
    changed |= FilterParameters(block, jumps[id], [&](size_t i) {
      return sources[block.parameters[i]].is_needed;
    });
  }
  auto is_dead = [&](const Instruction& instruction) {
    return instruction.result != kNoVar &&
           !sources[instruction.result].is_needed;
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
        block.instructions.insert(
            block.instructions.end(),
            std::make_move_iterator(next.instructions.begin()),
            std::make_move_iterator(next.instructions.end()));
        next.instructions.clear();
        next.instructions.push_back({.op = Op::kUnreachable});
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
  JumpsInto jumps(function);
  bool changed = RemoveConstantParameters(function, jumps);
  changed |= RemoveDeadCode(function, jumps);
  changed |= MergeBlocks(function);
  if (changed) Compact(function);
  return changed;
}

}  // namespace dawn
