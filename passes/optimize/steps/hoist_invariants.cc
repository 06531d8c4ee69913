// Loop-invariant code motion, for two primitives and the reads that lead to
// their argument.
#include <vector>

#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

constexpr BlockId kNoLoop = kNoBlock;

class InvariantHoister {
 public:
  explicit InvariantHoister(Function& function)
      : function_(function),
        flow_(function),
        definitions_(FindDefinitions(function)),
        is_unsafe_(FindUnsafeToRead(function)),
        homes_(function.variables.size()),
        innermost_(function.blocks.size(), kNoLoop),
        outer_(function.blocks.size(), kNoLoop),
        arrivals_(function.blocks.size()) {
    // An outer loop comes first, so an inner one overwrites it.
    for (BlockId header : flow_.order()) {
      outer_[header] = innermost_[header];
      for (BlockId block : flow_.LoopAt(header)) innermost_[block] = header;
    }
  }

  bool Run() {
    // Choose a new home for each read. Definitions come before their uses, so
    // the home of an argument is known by then.
    std::vector<bool> is_cold = FindColdBlocks(function_, flow_);
    for (BlockId id : flow_.order()) {
      for (Var parameter : function_.blocks[id].parameters)
        homes_[parameter] = id;
      for (const Instruction& instruction : function_.blocks[id].instructions) {
        if (instruction.result != kNoVar) homes_[instruction.result] = id;
        if (!is_cold[id] && (instruction.Is(Primitive::kObjectLength) ||
                             instruction.Is(Primitive::kObjectIsArray)))
          Hoist(instruction, id);
      }
    }
    // Then move them, which makes `definitions_` stale.
    bool changed = false;
    for (BlockId id : flow_.order()) {
      changed |= !arrivals_[id].empty();
      std::vector<Instruction>& instructions =
          function_.blocks[id].instructions;
      std::erase_if(instructions, [&](const Instruction& instruction) {
        return instruction.result != kNoVar && homes_[instruction.result] != id;
      });
      instructions.insert(instructions.end() - 1, arrivals_[id].begin(),
                          arrivals_[id].end());
    }
    return changed;
  }

 private:
  bool IsBefore(Var var, BlockId header) const {
    return homes_[var] != header && flow_.Dominates(homes_[var], header);
  }

  // Also when it is a field that can be read there.
  bool CanBeBefore(Var var, BlockId header) const {
    for (; !IsBefore(var, header); var = definitions_[var]->arguments[0]) {
      const Instruction* read = definitions_[var];
      if (read == nullptr || !read->Is(Op::kField) || !read->shape->is_only ||
          is_unsafe_[read->arguments[0]])
        return false;
    }
    return true;
  }

  void MoveBefore(const Instruction& read, BlockId header) {
    if (!IsBefore(read.arguments[0], header))
      MoveBefore(*definitions_[read.arguments[0]], header);
    homes_[read.result] = flow_.dominator(header);
    arrivals_[flow_.dominator(header)].push_back(read);
  }

  // Moves the read out of as many loops as it can leave.
  void Hoist(const Instruction& read, BlockId block) {
    BlockId outermost = kNoLoop;
    for (BlockId loop = innermost_[block];
         loop != kNoLoop && CanBeBefore(read.arguments[0], loop);
         loop = outer_[loop])
      outermost = loop;
    if (outermost != kNoLoop) MoveBefore(read, outermost);
  }

  Function& function_;
  ControlFlow flow_;
  std::vector<const Instruction*> definitions_;
  std::vector<bool> is_unsafe_;
  // The block that defines each variable, once it has been seen or moved.
  std::vector<BlockId> homes_;
  // The header of the loop around each block, and of that around each loop.
  std::vector<BlockId> innermost_;
  std::vector<BlockId> outer_;
  // What each block is to end with.
  std::vector<std::vector<Instruction>> arrivals_;
};

}  // namespace

bool HoistInvariants(Function& function) {
  return InvariantHoister(function).Run();
}

}  // namespace dawn
