#pragma once

#include <vector>

#include "ir-schema/core/summary.h"

namespace dawn {

// Which calls a control arm can suspend. Rows cannot tell, as an arm's own
// effects are not in the row of the function that calls it.
class Suspenders {
 public:
  explicit Suspenders(const Summary& summary);

  // Whether the function at that index can be suspended under a `delimit`.
  bool NeedsFrame(int function) const {
    return can_suspend_[function] && is_delimited_[function];
  }
  bool CanSuspend(const Instruction& instruction, const Function& caller) const;

 private:
  // The nodes of the graph are the functions, and then one for each signature,
  // through which a CALL_CODE reaches every function value that has it.
  int NodeOf(const Layouts& signature);
  void AddEdge(int caller, int callee);

  const Signatures& program_;
  absl::flat_hash_map<Layouts, int> signatures_;
  std::vector<std::vector<int>> callers_;
  std::vector<std::vector<int>> callees_;
  std::vector<bool> can_suspend_;
  std::vector<bool> is_delimited_;
};

}  // namespace dawn
