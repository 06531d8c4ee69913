// Builds blocks for structured code, and turns mutable locals into the
// parameters of the blocks where paths meet.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "passes/lib/core/core_builder.h"

namespace dawn {

class FlowBuilder : public CoreBuilder {
 public:
  // A place that paths lead to. Its block is made once they are all known.
  struct Join {
    struct Edge {
      BlockId from;
      // What the path hands over, then the value of each mutable local.
      Vars values;
    };

    size_t mutable_count;
    std::vector<Edge> edges;
  };

  using CoreBuilder::CoreBuilder;

  // False after a terminator, until a join or a branch is entered.
  bool is_reachable() const { return is_reachable_; }
  void Terminate(Instruction terminator);
  // These do nothing where the code is unreachable. Those that stand for an
  // expression then give kNoVar.
  void MarkUnreachable();
  // A RETURN or a RAISE.
  Var Leave(Op op, Var value);
  Var Unit();

  // Names a function that has this one's type parameters, as its lambdas do.
  Instruction WithOwnLayouts(Op op, Symbol callee, Vars arguments);

  // The current value of each mutable local in scope.
  Vars& mutables() { return mutables_; }

  Join NewJoin() const { return {mutables_.size()}; }
  // Does nothing where the code is unreachable.
  void JumpTo(Join& join, Vars values = {});
  // Continues at the join, and gives the values handed to it. Gives nothing
  // when no path leads there.
  std::optional<Vars> Enter(Join& join);
  // The same for a join that is handed one value, or else kNoVar.
  Var EnterWithValue(Join& join) {
    return Enter(join).value_or(Vars{kNoVar})[0];
  }

  // Ends the block with a SWITCH, and gives a join for each target.
  std::vector<Join> Switch(Var value, const std::vector<int64_t>& cases);
  // Continues in a block that a terminator already names.
  void Resume(BlockId block);

 private:
  // Leads the edges to one block, and gives the edge that will leave it.
  Join::Edge Meet(std::span<const Join::Edge> edges);

  bool is_reachable_ = true;
  Vars mutables_;
};

}  // namespace dawn
