#include "passes/split/recursion.h"

#include <algorithm>

#include "passes/lib/core/core_builder.h"
#include "passes/lib/core/liveness.h"

namespace dawn {
namespace {

// Each cut may copy the rest of the function, so these bound the growth.
constexpr int kLargestCut = 600;
constexpr int kMostCuts = 8;
constexpr size_t kMostParameters = 16;

// The position after the block's last call of `callee` and its parts, or 0.
size_t AfterLastCall(const Block& block, Symbol callee) {
  size_t end = block.instructions.size();
  while (end > 0 && !(block.instructions[end - 1].Is(Op::kCall) &&
                      block.instructions[end - 1].function == callee))
    --end;
  while (end > 0 && block.instructions[end].Is(Op::kPart)) ++end;
  return end;
}

// Whether what follows the block has a branch, and never comes back to it.
bool BranchesOnward(const Function& function, BlockId start) {
  bool has_branch = false;
  std::vector<bool> is_seen(function.blocks.size());
  for (std::vector<BlockId> pending = {start}; !pending.empty();) {
    const Instruction& last = function.blocks[pending.back()].terminator();
    pending.pop_back();
    has_branch = has_branch || last.Is(Op::kSwitch);
    for (BlockId target : last.targets) {
      if (target == start) return false;
      if (!is_seen[target]) pending.push_back(target);
      is_seen[target] = true;
    }
  }
  return has_branch;
}

// A new block, which `id` now jumps to, with its instructions from `at` on.
BlockId CutBlock(Function& function, BlockId id, size_t at) {
  BlockId rest = function.NewBlock();
  std::vector<Instruction>& instructions = function.blocks[id].instructions;
  function.blocks[rest].instructions.assign(instructions.begin() + at,
                                            instructions.end());
  instructions.resize(at);
  instructions.push_back(
      {.op = Op::kJump, .targets = {rest}, .line = instructions.back().line});
  return rest;
}

// A block that takes the variables, but loads those that are constants.
Block EntryFor(const Vars& live, const Function& function) {
  Block entry{live};
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      auto* found = std::find(entry.parameters.begin(), entry.parameters.end(),
                              instruction.result);
      if (!instruction.is_load() || found == entry.parameters.end()) continue;
      entry.parameters.erase(found);
      entry.instructions.push_back(instruction);
    }
  }
  return entry;
}

class Cutter {
 public:
  Cutter(Symbol recursive, CoreModule& program)
      : recursive_(recursive), program_(program) {}

  void Cut(Function& function) {
    for (BlockId id : BlockOrder(function)) {
      size_t at = AfterLastCall(function.blocks[id], recursive_);
      if (at > 0 && cuts_ < kMostCuts && BranchesOnward(function, id) &&
          CallRest(function, CutBlock(function, id, at))) {
        Compact(function);
        return Cut(function);
      }
    }
  }

 private:
  // Makes the block call a function that does all that it and its followers
  // did.
  bool CallRest(Function& function, BlockId start) {
    ControlFlow flow(function);
    Vars live = Liveness(function, flow, [](Var) { return true; }).in[start];
    Block entry = EntryFor(live, function);
    if (entry.parameters.size() > kMostParameters) return false;
    const std::vector<Instruction>& first = function.blocks[start].instructions;
    entry.instructions.insert(entry.instructions.end(), first.begin(),
                              first.end());
    // Copy the whole function, with the cut as its entry. `Compact` then drops
    // the blocks before it.
    Function rest =
        CopyOf(function, Derivation::kPiece,
               Suffixed(recursive_,
                        absl::StrCat("$piece", program_.functions().size())));
    rest.blocks[0] = entry;
    Compact(rest);

    int line = function.blocks[flow.dominator(start)].terminator().line;
    CoreBuilder build(function);
    build.Reopen(start);
    build.set_line(line);
    build.Return(
        build.TakeParts(build.Call(rest.name, rest.result, entry.parameters)));
    ++cuts_;
    // The rest may call the function again, as a walk over a tree does.
    Cut(program_.Add(std::move(rest)));
    return true;
  }

  Symbol recursive_;
  CoreModule& program_;
  int cuts_ = 0;
};

}  // namespace

void CutAfterRecursion(Function& function, CoreModule& program) {
  if (function.InstructionCount() <= kLargestCut)
    Cutter(function.name, program).Cut(function);
}

}  // namespace dawn
