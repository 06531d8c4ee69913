// Lets a container give up a value that is about to be replaced by an update of
// itself, as in `set(rows, i, rows[i] ++ [x])`. The update then finds it
// unshared, and works in place.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "ir-schema/core/core.h"
#include "passes/lib/core/call_graph.h"
#include "passes/optimize/steps/std_calls.h"

namespace dawn {

// For lists and maps. It must run before std's functions are inlined.
bool VacateElements(const StdCalls& calls, Function& function);

// For handler cells. It needs each call to be direct, so it must run last.
class CellVacater {
 public:
  struct Cell {
    Var var;
    Layout held;
  };

  explicit CellVacater(const CoreModule& program);

  bool Run(Function& function) const;

 private:
  // The way from a read of a cell to the `cell_set` that replaces its value.
  struct Replacement {
    bool may_fail = false;
  };

  std::vector<bool> FindSeenFailures(const CallGraph& graph) const;
  bool OnlyFails(const Function& function, BlockId block) const;
  void VacatePastFailures(Function& function, Cell cell, BlockId block) const;
  bool Looks(const Instruction& instruction) const;
  bool MayFail(const Instruction& instruction) const;
  std::optional<Replacement> FindUnseenReplacement(const Function& function,
                                                   Var cell, BlockId block,
                                                   size_t index) const;

  const CoreModule& program_;
  // Whether each function, or one that it calls, may read a cell.
  std::vector<bool> looks_;
  std::vector<bool> may_fail_;
  // Whether a cell may be read after each function has failed.
  std::vector<bool> is_failure_seen_;
};

}  // namespace dawn
