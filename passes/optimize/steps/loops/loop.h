// A natural loop, and how its parameters move.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/control_flow.h"

namespace dawn {

// What one turn of a loop may add to a parameter.
struct Stride {
  bool is_exact() const { return least == greatest; }

  int64_t least = 0;
  int64_t greatest = 0;
};

// A snapshot, like the `ControlFlow` that it is made from.
class Loop {
 public:
  Loop(const Function& function, const ControlFlow& flow, BlockId header);

  BlockId header() const { return blocks_[0]; }
  // In reverse postorder.
  const std::vector<BlockId>& blocks() const { return blocks_; }
  // The blocks that go to the header: from inside, and from outside.
  const BlockIds& latches() const { return latches_; }
  const BlockIds& entries() const { return entries_; }

  bool Contains(BlockId block) const { return members_.contains(block); }
  bool Defines(Var var) const { return defined_.contains(var); }
  // Whether no turn is completed without it.
  bool AlwaysRuns(BlockId block) const;
  // Of the header's parameter at `index`. Nothing unless each turn adds a small
  // constant to it.
  std::optional<Stride> StrideOf(
      int index, const std::vector<const Instruction*>& definitions) const;

 private:
  struct Place {
    BlockId block;
    int index;
  };

  std::optional<Stride> Distance(
      Var from, Var to, const std::vector<const Instruction*>& definitions,
      int& budget) const;
  std::optional<Stride> DistanceAlong(
      Var from, const BlockIds& jumps, int index,
      const std::vector<const Instruction*>& definitions, int& budget) const;

  const Function& function_;
  const ControlFlow& flow_;
  std::vector<BlockId> blocks_;
  BlockIds latches_;
  BlockIds entries_;
  absl::flat_hash_set<BlockId> members_;
  absl::flat_hash_set<Var> defined_;
  absl::flat_hash_map<Var, Place> parameters_;
};

}  // namespace dawn
