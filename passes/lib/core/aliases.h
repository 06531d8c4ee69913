// Variables that turned out to be other variables.
#pragma once

#include <vector>

#include "ir-schema/core/core.h"

namespace dawn {

class Aliases {
 public:
  explicit Aliases(const Function& function)
      : targets_(function.variables.size(), kNoVar) {}

  void Set(Var var, Var same) { targets_[var] = same; }
  Var Resolve(Var var) const {
    while (var < targets_.size() && targets_[var] != kNoVar)
      var = targets_[var];
    return var;
  }
  // Rewrites every argument.
  void ApplyTo(Function& function) const {
    for (Block& block : function.blocks) {
      for (Instruction& instruction : block.instructions) {
        for (Var& argument : instruction.arguments)
          argument = Resolve(argument);
      }
    }
  }

 private:
  std::vector<Var> targets_;
};

}  // namespace dawn
