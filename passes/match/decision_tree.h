// Compiles patterns into tests.
#pragma once

#include <vector>

#include "ir-schema/std_table.h"
#include "ir-schema/typed/views.h"
#include "passes/lib/typed/pattern_matrix.h"
#include "passes/match/flow_builder.h"
#include "passes/match/representation.h"

namespace dawn {

// The locals that a pattern binds, in the order in which they are handed over.
std::vector<LocalId> BoundLocals(const TypedNode& pattern);

class DecisionTree {
 public:
  struct Arm {
    const TypedNode* pattern;
    // Is handed the values of the pattern's bound locals.
    FlowBuilder::Join join;
  };

  DecisionTree(const Declarations& declarations, Representation& representation,
               FlowBuilder& flow)
      : declarations_(declarations),
        representation_(representation),
        flow_(flow) {}

  // Jumps to the first arm that matches `value`, or else to `no_match`.
  void Build(Var value, std::vector<Arm>& arms, FlowBuilder::Join& no_match);

 private:
  struct Binding {
    LocalId local;
    Var value;
    // When set, the local is the rest of this list pattern, cut from `value`.
    const TypedNode* list = nullptr;
  };

  // What an arm still asks of each value, and what it has bound.
  struct Clause {
    std::vector<const TypedNode*> patterns;
    std::vector<Binding> bindings;
    Arm* arm;
  };

  void Compile(const Vars& values, std::vector<Clause> clauses,
               FlowBuilder::Join& no_match);
  // Tests one pattern of the clause, and goes on where all its alternatives
  // meet. False when nothing leads there.
  bool MatchAlone(Var value, Clause& clause, size_t at,
                  FlowBuilder::Join& no_match);
  void Succeed(const Vars& values, Clause& clause);
  // One join for each case, and a last one for any other value.
  std::vector<FlowBuilder::Join> Test(Var value, Type type,
                                      const PatternColumn& column);
  // The part of `value` that the pattern's rest stands for.
  Var LoadRest(Var value, const TypedNode& pattern);
  Var LoadField(Var value, Type type, const PatternCase& one, int index);
  Var CallOnList(Std function, Layout result, Type list, Vars arguments);

  const Declarations& declarations_;
  Representation& representation_;
  FlowBuilder& flow_;
  int64_t budget_ = 0;
};

}  // namespace dawn
