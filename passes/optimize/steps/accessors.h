// Finds the calls of helpers that hide one half of a nested update, as in
// `put(rows, i, at(rows, i) ++ [x])`. They are inlined whatever that costs, as
// the update is otherwise made on a shared value.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "passes/optimize/steps/std_calls.h"

namespace dawn {

class AccessorFinder {
 public:
  // `body_of` gives what would be inlined for a function, or else null.
  AccessorFinder(const StdCalls& calls,
                 std::function<const Function*(Symbol)> body_of)
      : calls_(calls), body_of_(std::move(body_of)) {}

  // For each variable, whether it is the result of such a call.
  std::vector<bool> Find(const Function& caller);

 private:
  enum class Kind {
    // Reads an element.
    kLoad,
    // Replaces an element.
    kStore,
    // Makes it longer.
    kAppend,
    // Only reads its fields, to build another record.
    kRebuild,
  };

  // What a call does to a variable, or to what `fields` lead to from there.
  struct Access {
    Kind kind;
    Var root;
    std::vector<int> fields;
    Var call = kNoVar;
  };

  std::vector<Access> AccessesIn(const Function& function);
  // Their roots are the indexes of parameters.
  const std::vector<Access>& SummaryOf(Symbol function);

  const StdCalls& calls_;
  std::function<const Function*(Symbol)> body_of_;
  absl::node_hash_map<Symbol, std::vector<Access>> summaries_;
};

}  // namespace dawn
