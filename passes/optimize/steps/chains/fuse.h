// The steps that know `map`, `filter` and their kin. They run before any other,
// while those are still calls.
#pragma once

#include <memory>

#include "ir-schema/core/core.h"
#include "passes/optimize/steps/std_calls.h"

namespace dawn {

// Makes one loop of a chain, with no list between its stages.
class Fuser {
 public:
  // The program must not change while this is used, so that a helper still
  // shows its stages to each caller. `keeps_calls` inlines only std's helpers.
  Fuser(const CoreModule& program, const StdCalls& calls, bool keeps_calls);
  ~Fuser();

  // Whether the function makes a list that might be fused away.
  bool HasStage(const Function& function);
  // For a copy of one of the program's functions.
  bool Run(Function& function);

 private:
  struct Analyses;

  std::unique_ptr<Analyses> analyses_;
};

// Gives a clone of `map` a body that stores into an array of the right length.
// That is the input's own, if the layouts are the same and it is unshared.
bool SizeMap(const StdCalls& calls, Function& function);

}  // namespace dawn
