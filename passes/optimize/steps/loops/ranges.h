// Induction variables, and the ranges that the test of a loop gives them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "passes/optimize/steps/loops/loop.h"
#include "passes/optimize/steps/loops/preheader.h"

namespace dawn {

// It follows the fast loop as that is written. Its variables are the fast
// loop's, and its blocks the original's.
class Ranges {
 public:
  Ranges(const ControlFlow& flow, Preheader& before);

  // A parameter of the header, which is `first` in the first turn.
  void AddCounter(Var parameter, Var first, Stride stride);
  // `is_invariant` has an entry for each argument.
  void AddResult(const Instruction& instruction, Var result,
                 const std::vector<bool>& is_invariant);
  bool Follows(Var var) const { return values_.contains(var); }

  // In each turn `block` tests `value` against the invariant `bound`, and
  // leaves the loop unless it is on that side of it.
  enum class Side { kBelow, kAtMost, kAbove, kAtLeast };
  void AddLimit(BlockId block, Var value, Side side, Var bound);
  // `block` chooses a path by `value`, so a read under it may skip some turns.
  void AddChoice(BlockId block, Var value);

  // Shows that `0 <= index < bound` whenever `block` runs, by tests before the
  // loop if need be. It declines where those would be likely to fail.
  bool Prove(BlockId block, bool always_runs, Var index, Var bound);

 private:
  // `first + stride * time`, which wraps. Both parts are invariant.
  struct Progression {
    int clock;
    Var first;
    Var stride;
  };
  struct Limit {
    BlockId block;
    Progression value;
    int64_t stride;
    bool is_strict;
    Var bound;
  };
  // A time that starts at 0 and never goes back. Clock 0 counts the turns, and
  // each counter with an uneven stride has its own.
  struct Clock {
    int64_t largest_step = 1;
    std::vector<Limit> limits;
    std::vector<BlockId> choices;
  };

  std::optional<Progression> Combine(Primitive primitive, Progression a,
                                     Progression b);
  bool IsUnder(BlockId above, BlockId block) const;
  bool IsImplied(const Limit& limit, const Progression& index, Var bound) const;
  Var RequireLatestTime(const Limit& limit);

  const ControlFlow& flow_;
  Preheader& before_;
  std::vector<Clock> clocks_;
  absl::flat_hash_map<Var, Progression> values_;
  // The variables that are something masked, and their masks.
  absl::flat_hash_map<Var, Var> masks_;
};

}  // namespace dawn
