#include <map>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/control_flow.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

// These bound the work for one object, which keeps the step linear.
constexpr size_t kMaxUses = 16;
constexpr int kMaxDepth = 64;
constexpr size_t kMostPieces = 8;

class Sinker {
 public:
  explicit Sinker(Function& function)
      : function_(function),
        flow_(function),
        users_(function.variables.size()),
        arrivals_(function.blocks.size()),
        definitions_(FindDefinitions(function)) {
    for (BlockId id : flow_.order()) {
      for (Instruction& instruction : function.blocks[id].instructions) {
        for (Var& argument : instruction.arguments)
          users_[argument].push_back({id, &argument});
      }
    }
  }

  bool Run() {
    // Copies wait in `arrivals_`, as `users_` points into the blocks.
    absl::flat_hash_set<Var> moved;
    for (BlockId id : flow_.order()) {
      for (const Instruction& instruction : function_.blocks[id].instructions) {
        if (!instruction.Is(Op::kConstruct) && !MakesText(instruction))
          continue;
        const Uses& uses = users_[instruction.result];
        if (uses.size() <= kMaxUses && Descend(instruction, id, uses, 0))
          moved.insert(instruction.result);
      }
    }
    for (BlockId id : flow_.order()) {
      std::vector<Instruction>& instructions =
          function_.blocks[id].instructions;
      std::erase_if(instructions, [&](const Instruction& instruction) {
        return moved.contains(instruction.result);
      });
      instructions.insert(instructions.begin(), arrivals_[id].begin(),
                          arrivals_[id].end());
    }
    return !moved.empty();
  }

 private:
  struct Use {
    BlockId block;
    Var* argument;
  };
  using Uses = std::vector<Use>;

  // An append to any other string stays, as it may be in place only here.
  bool MakesText(const Instruction& instruction) const {
    const Instruction* step = &instruction;
    for (size_t i = 0; i < kMostPieces && step->Is(Primitive::kStringConcat);
         ++i) {
      // A new variable is a copy of one that has moved.
      if (step->arguments[0] >= definitions_.size()) return true;
      step = definitions_[step->arguments[0]];
      if (step == nullptr) return false;
      if (step->Is(Op::kConstant)) return true;
    }
    return step->Is(Primitive::kIntToString);
  }

  // Builds the object in the branches below `block`, if no path needs it twice.
  bool Descend(const Instruction& construct, BlockId block, const Uses& uses,
               int depth) {
    // Group the uses by the child of `block`, in the dominator tree, that they
    // are under. A use in `block` itself keeps the object here.
    std::map<BlockId, Uses> branches;
    for (const Use& use : uses) {
      BlockId branch = use.block;
      for (int steps = 0; branch != block && flow_.dominator(branch) != block;
           ++steps) {
        if (steps + depth > kMaxDepth) return false;
        branch = flow_.dominator(branch);
      }
      if (branch == block) return false;
      branches[branch].push_back(use);
    }
    // A loop would build it in each turn, and a join after another branch a
    // second time.
    for (const auto& [branch, own] : branches) {
      if (IsLoopHeader(flow_, branch) ||
          (branches.size() > 1 && flow_.predecessors(branch).size() > 1))
        return false;
    }
    // Each branch gets a copy of its own, as far down as that can go.
    for (const auto& [branch, own] : branches) {
      if (depth < kMaxDepth && Descend(construct, branch, own, depth + 1))
        continue;
      Instruction& copy = arrivals_[branch].emplace_back(construct);
      copy.result = function_.NewVar(function_.variables[construct.result]);
      for (const Use& use : own) *use.argument = copy.result;
    }
    return true;
  }

  Function& function_;
  ControlFlow flow_;
  std::vector<Uses> users_;
  // What each block is to start with.
  std::vector<std::vector<Instruction>> arrivals_;
  std::vector<const Instruction*> definitions_;
};

}  // namespace

bool SinkConstructs(Function& function) { return Sinker(function).Run(); }

}  // namespace dawn
