// Brings the two ends of a chain into one function, by inlining the helpers
// that walk a list, such as `fold`, or that give a stage's.
#pragma once

#include <utility>

#include "absl/container/flat_hash_map.h"
#include "passes/optimize/steps/chains/bodies.h"

namespace dawn {

class Helpers {
 public:
  Helpers(Bodies& bodies, bool only_std)
      : bodies_(bodies), only_std_(only_std) {}

  // Whether it calls a stage, or a helper that gives a stage's list.
  bool HasStage(const Function& function);
  // Inlines one layer of them into a function that has been cleaned up. Says
  // whether there was one.
  bool Inline(Function& function);

 private:
  // How a list is used.
  struct Uses {
    int walks = 0;
    int lengths = 0;
    bool is_kept = false;
  };

  bool CanInline(Symbol name) const;
  bool Gives(const Instruction& call);
  bool GivesStage(Symbol name);
  Uses UsesOf(const FunctionView& view, Var list);
  Uses UsesOfParameter(Symbol name, int index);
  bool MayVanish(const FunctionView& view, Var list);

  Bodies& bodies_;
  bool only_std_;
  absl::flat_hash_map<Symbol, bool> gives_;
  absl::flat_hash_map<std::pair<Symbol, int>, Uses> parameters_;
};

}  // namespace dawn
