// Decides where each variable of a function is kept: nowhere, on the operand
// stack, or in a local.
#pragma once

#include <vector>

#include "ir-schema/core/control_flow.h"

namespace dawn {

class Storage {
 public:
  // `layouts` says for each variable what kind of local it needs.
  Storage(const Function& function, const ControlFlow& flow,
          std::vector<Layout> layouts);

  // The instruction to emit in place of a use of the variable, or null. It is a
  // constant, or a value whose only use comes just after it is made.
  const Instruction* InPlace(Var var) const { return in_place_[var]; }
  bool IsInPlace(const Instruction& instruction) const {
    return instruction.result != kNoVar &&
           InPlace(instruction.result) != nullptr;
  }

  // -1 for a variable that nothing uses. Variables share a local when they have
  // one layout and are never live together.
  int LocalOf(Var var) const { return locals_[var]; }
  // The parameters come first.
  const std::vector<Layout>& local_layouts() const { return local_layouts_; }

 private:
  // Folds into an instruction those before `end` that compute its operands, and
  // gives the index of the first.
  size_t FoldOperands(const Block& block, const Instruction& instruction,
                      size_t end);
  void AppendLeaves(const Instruction& instruction, Vars& leaves) const;
  void AssignLocals(BlockId id, const Vars& live_in, const Vars& live_out);
  void Assign(Var var, std::vector<bool>& is_taken);

  const Function& function_;
  std::vector<Layout> layouts_;
  std::vector<int> use_counts_;
  std::vector<const Instruction*> in_place_;
  std::vector<int> locals_;
  // A variable whose local would save a move.
  std::vector<Var> partners_;
  std::vector<Layout> local_layouts_;
};

// Whether a SWITCH has a case that a JVM switch cannot hold.
bool HasWideCase(const Instruction& choice);

}  // namespace dawn
