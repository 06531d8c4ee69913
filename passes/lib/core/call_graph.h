// Which functions name which.
#pragma once

#include <functional>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/core.h"

namespace dawn {

// Calls `visit(name, is_call)` for each function that `function` names. When
// `is_call` is false it is named as a value.
void ForEachReference(const Function& function,
                      const std::function<void(Symbol, bool)>& visit);

// Of a linked program. Functions are given by their index in it.
struct CallGraph {
  explicit CallGraph(const CoreModule& program);

  // One entry for each CALL or TRY.
  std::vector<std::vector<int>> callees;
  std::vector<std::vector<int>> callers;
  // Whether the function's label is taken, and whether it calls any label.
  std::vector<bool> is_value;
  std::vector<bool> calls_values;
};

// Drops the functions of a linked program that `main` does not reach.
void RemoveUnreachable(CoreModule& program);

// The functions with no path to a RETURN, as with `panic`.
bool NeverReturns(const Function& function);

}  // namespace dawn
