// `let` and `match` run a decision tree, and bind what it hands over. `check`
// has shown that some pattern always matches.
#include <optional>
#include <vector>

#include "passes/match/decision_tree.h"
#include "passes/match/lower.h"

namespace dawn::match {
namespace {

void Decide(Body& body, Var value, std::vector<DecisionTree::Arm>& arms,
            Join& no_match) {
  DecisionTree(body.context.declarations, body.types, body.flow)
      .Build(value, arms, no_match);
}

void Bind(Body& body, const TypedNode& pattern, const Vars& values,
          bool is_mutable) {
  std::vector<LocalId> locals = BoundLocals(pattern);
  for (size_t i = 0; i < locals.size(); ++i) {
    if (is_mutable) {
      body.locals.BindMutable(locals[i], values[i]);
    } else {
      body.locals.Bind(locals[i], values[i]);
    }
  }
}

void LowerArm(Body& body, const ArmNode& arm, Join& matched, Join& no_match,
              Join& done) {
  std::optional<Vars> bound = body.flow.Enter(matched);
  if (!bound) return;
  Bind(body, *arm.pattern, *bound, /*is_mutable=*/false);
  if (arm.guard != nullptr) {
    Join admitted = body.flow.NewJoin();
    LowerCondition(body, *arm.guard, admitted, no_match);
    if (!body.flow.Enter(admitted)) return;
  }
  LowerInto(body, *arm.body, done);
}

// The arms up to the first that has a guard.
TypedSpan FirstRun(TypedSpan arms) {
  size_t count = 1;
  while (count < arms.size() && ArmNode(*arms[count - 1]).guard == nullptr)
    ++count;
  return arms.first(count);
}

}  // namespace

Var LowerLet(Body& body, const TypedNode& node) {
  FlowBuilder& flow = body.flow;
  LetNode let(node);
  Vars values = {Lower(body, *let.value)};
  if (!flow.is_reachable()) return kNoVar;
  if (!IsWildcard(let.pattern)) {
    std::vector<DecisionTree::Arm> arms = {{let.pattern, flow.NewJoin()}};
    Join no_match = flow.NewJoin();
    Decide(body, values[0], arms, no_match);
    if (flow.Enter(no_match)) flow.MarkUnreachable();
    values = flow.Enter(arms[0].join).value();
  }
  Bind(body, *let.pattern, values, let.is_mutable);
  return flow.Unit();
}

// A guarded arm ends its tree, and the later arms start another. So a guard is
// compiled once, and runs at most once (spec 5.1).
Var LowerMatch(Body& body, const TypedNode& node) {
  FlowBuilder& flow = body.flow;
  MatchNode match(node);
  Var value = Lower(body, *match.subject);
  Join done = flow.NewJoin();
  for (TypedSpan left = match.arms; !left.empty() && flow.is_reachable();) {
    TypedSpan run = FirstRun(left);
    left = left.subspan(run.size());
    std::vector<DecisionTree::Arm> arms;
    for (const TypedNode* arm : run)
      arms.push_back({ArmNode(*arm).pattern, flow.NewJoin()});
    Join no_match = flow.NewJoin();
    Decide(body, value, arms, no_match);
    for (size_t i = 0; i < arms.size(); ++i) {
      ScopeId outer = body.marker.scope();
      LowerArm(body, ArmNode(*run[i]), arms[i].join, no_match, done);
      body.marker.set_scope(outer);
    }
    flow.Enter(no_match);
  }
  flow.MarkUnreachable();
  return flow.EnterWithValue(done);
}

}  // namespace dawn::match
