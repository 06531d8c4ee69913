// Runs a call whose arguments are all constants, and puts its result in its
// place. That is done only if it returns soon, has no effect, and gives
// something small, so no program can tell.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "passes/lib/eval/evaluator.h"
#include "passes/optimize/steps/std_calls.h"

namespace dawn {

class ClosedCallEvaluator {
 public:
  ClosedCallEvaluator(const CoreModule& program, const StdCalls& calls);

  bool Run(Function& function);
  // Must be told when one of the program's functions gets another body.
  void Forget(const Function& function) { evaluator_.Forget(function); }

 private:
  // Null if it cannot be known, or should not be a constant.
  Constant ResultOf(const Instruction& call, std::vector<Constant> arguments,
                    const Function& caller);
  Constant Evaluate(const Function& callee,
                    const std::vector<Constant>& arguments);

  const CoreModule& program_;
  const StdCalls& calls_;
  Evaluator evaluator_;
  // What is left for the whole program, in the evaluator's steps.
  int64_t fuel_;
  absl::flat_hash_map<std::pair<Symbol, std::vector<Constant>>, Constant>
      results_;
  // How often each function has used fuel and given nothing.
  absl::flat_hash_map<Symbol, int> failures_;
};

}  // namespace dawn
