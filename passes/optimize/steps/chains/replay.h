// Keeps the order of panics when several stages of a fused chain may fail.
//
// Unfused, a stage sees every element before the next sees any. So where the
// fused loop is about to fail, it first runs the stages as they were written.
// They are silent, so that shows only if one fails, and then it is the first.
#pragma once

#include <optional>
#include <span>

#include "absl/container/node_hash_map.h"
#include "absl/functional/function_ref.h"
#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/chains/behavior.h"

namespace dawn {

class Replays {
 public:
  Replays(Bodies& bodies, Behaviors& behaviors)
      : bodies_(bodies), behaviors_(behaviors) {}

  // How many replays a call of the function needs. Nothing if it may do more
  // than fail, or if not each place where it fails can be shown in its caller.
  std::optional<int> CountFor(Symbol function);
  // The same for an instruction, which may also be total.
  std::optional<int> CountFor(const FunctionView& view, CallSite site);

  // Has `replay` write its code before each failure in these blocks, and in
  // those from `first_new` on. `header` only ends the loop.
  void Insert(Function& function, std::span<const BlockId> blocks,
              BlockId first_new, BlockId header,
              absl::FunctionRef<void(CoreBuilder&)> replay);

 private:
  // A function with every callee that may fail inlined into it.
  struct Exposed {
    Function body;
    int failures = 0;
  };

  const Exposed* Expose(Symbol name);
  std::optional<Exposed> InlineFailures(Symbol name);
  // The function that gives the length of the list which a call indexes.
  Symbol SizeFor(Symbol reader, int depth = 0);

  Bodies& bodies_;
  Behaviors& behaviors_;
  absl::node_hash_map<Symbol, std::optional<Exposed>> exposed_;
};

}  // namespace dawn
