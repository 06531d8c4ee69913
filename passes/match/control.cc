// Branches, labels and loops become blocks and jumps.
#include <vector>

#include "absl/functional/function_ref.h"
#include "passes/match/lower.h"

namespace dawn::match {
namespace {

void LowerBranches(Body& body, const IfNode& branch,
                   absl::FunctionRef<void(const TypedNode&)> lower_arm) {
  Join yes = body.flow.NewJoin();
  Join no = body.flow.NewJoin();
  LowerCondition(body, *branch.condition, yes, no);
  if (body.flow.Enter(yes)) lower_arm(*branch.yes);
  if (body.flow.Enter(no)) lower_arm(*branch.no);
}

}  // namespace

// Jumps straight to the outcome of `&&`, `||` and `not`.
void LowerCondition(Body& body, const TypedNode& node, Join& yes, Join& no) {
  FlowBuilder& flow = body.flow;
  if (node.Is(TypedKind::kLiteral))
    return flow.JumpTo(BitsOf(node) != 0 ? yes : no);
  if (IsPrimitive(node, Primitive::kBoolNot))
    return LowerCondition(body, *OperandOf(node), no, yes);
  if (node.Is(TypedKind::kIf))
    return LowerBranches(body, IfNode(node), [&](const TypedNode& arm) {
      LowerCondition(body, arm, yes, no);
    });
  Var condition = Lower(body, node);
  if (!flow.is_reachable()) return;
  std::vector<Join> outcomes = flow.Switch(condition, {1});
  flow.Enter(outcomes[0]);
  flow.JumpTo(yes);
  flow.Enter(outcomes[1]);
  flow.JumpTo(no);
}

// A chain of `else if` shares one join.
void LowerInto(Body& body, const TypedNode& node, Join& done) {
  if (!node.Is(TypedKind::kIf))
    return body.flow.JumpTo(done, {Lower(body, node)});
  LowerBranches(body, IfNode(node),
                [&](const TypedNode& arm) { LowerInto(body, arm, done); });
}

Var LowerIf(Body& body, const TypedNode& node) {
  Join done = body.flow.NewJoin();
  LowerInto(body, node, done);
  return body.flow.EnterWithValue(done);
}

Var LowerLabel(Body& body, const TypedNode& node) {
  LabelNode labelled(node);
  Join done = body.flow.NewJoin();
  body.labels[labelled.label] = &done;
  body.flow.JumpTo(done, {Lower(body, *labelled.body)});
  return body.flow.EnterWithValue(done);
}

Var LowerExit(Body& body, const TypedNode& node) {
  ExitNode exit(node);
  Var value = Lower(body, *exit.value);
  body.flow.JumpTo(*body.labels.at(exit.label), {value});
  return kNoVar;
}

// A join waits for all its edges, and a loop's header cannot. So it takes a
// parameter for each `var` that is assigned anywhere in the loop.
Var LowerLoop(Body& body, const TypedNode& node) {
  FlowBuilder& flow = body.flow;
  std::vector<size_t> carried =
      body.locals.SlotsOf(LocalsIn(node, TypedKind::kAssign));
  BlockId header = flow.function().NewBlock();
  auto jump_to_header = [&] {
    Vars values;
    for (size_t slot : carried) values.push_back(flow.mutables()[slot]);
    flow.Terminate({.op = Op::kJump, .arguments = values, .targets = {header}});
  };
  jump_to_header();
  flow.Resume(header);
  for (size_t slot : carried)
    flow.mutables()[slot] = flow.AddParameter(
        header, flow.function().variables[flow.mutables()[slot]]);
  Lower(body, *OperandOf(node));
  if (flow.is_reachable()) jump_to_header();
  return kNoVar;
}

}  // namespace dawn::match
