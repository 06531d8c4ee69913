// The optimiser's steps on one function. Each keeps Core valid, and says
// whether it changed anything.
#pragma once

#include <vector>

#include "ir-schema/core/control_flow.h"

namespace dawn {

// The instruction that defines each variable, or null for a parameter. Stale
// once an instruction is added or removed.
std::vector<const Instruction*> FindDefinitions(const Function& function);

// Whether it does nothing but give its result.
bool IsRemovable(const Instruction& instruction);

// Variables that turned out to be other variables.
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
  void ApplyTo(Function& function) const;

 private:
  std::vector<Var> targets_;
};

// Folds what is known: constants, the fields and tags of fresh objects,
// repeated reads, switches already decided, and calls through a known label.
bool Propagate(Function& function);

// The blocks that only fail, or that only std's slow paths reach.
std::vector<bool> FindColdBlocks(const Function& function,
                                 const ControlFlow& flow);

// A parameter that unboxing made holds a filler on the paths that do not use
// it, so it can be read only where the program reads it.
std::vector<bool> FindMaybeFillers(const Function& function);

// Removes dead code and needless parameters, and merges blocks.
void CleanUp(Function& function);

// Passes an object between blocks as its fields, where that saves allocating
// it.
bool UnboxParameters(Function& function);

// Reads a record's fields together, so that it is dead before any of them is
// updated. A field that outlives its record can be updated in place.
void HoistFields(Function& function);

// Reads a list's length before a loop that does not change the list. A C
// compiler cannot, as it must suppose that any call or store changes it.
void HoistInvariants(Function& function);

// Reads a collection before it is updated, as in `f(xs ++ [x], len(xs))`, so
// that the update is its last use. It goes by the names of std's functions.
void HoistReads(Function& function);

// Builds an object only in the branches that use it whole.
bool SinkConstructs(Function& function);

}  // namespace dawn
