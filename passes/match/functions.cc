// Lambda lifting. A lambda, and the part of a `guard` that may raise, become
// functions whose first parameters are the locals that they use.
#include <utility>

#include "absl/strings/str_cat.h"
#include "passes/match/lower.h"

namespace dawn::match {
namespace {

// Gives the instruction that names the new function, with what it captures.
Instruction Lift(Body& body, Op op, TypedSpan parameters,
                 const TypedNode& value, Type result,
                 std::optional<LocalId> self) {
  Context& context = body.context;
  const Function& outer = body.flow.function();
  Function& function = context.output.Add(
      {.name = Suffixed(context.source.name,
                        absl::StrCat("$lambda", context.lambda_count++)),
       .location = {outer.location.path, value.line, 1},
       .type_parameter_count = outer.type_parameter_count,
       .origin = outer.origin});
  function.origin.Add(Derivation::kLambda);
  Body inner(context, function);
  inner.locals.set_self(self);
  Vars captured;
  for (LocalId local : LocalsIn(value, TypedKind::kLocal)) {
    if (!body.locals.IsCapturable(local)) continue;
    captured.push_back(body.locals.Read(local));
    inner.locals.Capture(
        local,
        inner.flow.AddParameter(kEntryBlock, outer.variables[captured.back()]));
  }
  LowerFunction(inner, parameters, value, result);
  return body.flow.WithOwnLayouts(op, function.name, captured);
}

}  // namespace

void LowerFunction(Body& body, TypedSpan parameters, const TypedNode& value,
                   Type result) {
  FlowBuilder& flow = body.flow;
  for (const TypedNode* parameter : parameters)
    body.locals.Bind(
        LocalOf(*parameter),
        flow.AddParameter(kEntryBlock, body.types.LayoutOf(parameter->type)),
        MarkKind::kParameter);
  body.marker.NoteResult(result);
  flow.function().result = body.types.LayoutOf(result);
  flow.Leave(Op::kReturn, Lower(body, value));
  Compact(flow.function());
  flow.function().attributes.is_cold = NeverReturns(flow.function());
}

Var LowerLambda(Body& body, const TypedNode& node,
                std::optional<LocalId> self) {
  LambdaNode lambda(node);
  return body.flow.Define(
      Layout::kRef, Lift(body, Op::kLambda, lambda.parameters, *lambda.body,
                         lambda.result, self));
}

Var LowerGuard(Body& body, const TypedNode& node) {
  FlowBuilder& flow = body.flow;
  GuardNode guard(node);
  Instruction attempt =
      Lift(body, Op::kTry, {}, *guard.attempt, node.type, std::nullopt);
  BlockId returned = flow.function().NewBlock();
  BlockId raised = flow.function().NewBlock();
  attempt.targets = {returned, raised};
  flow.Terminate(std::move(attempt));
  Join done = flow.NewJoin();
  flow.Resume(returned);
  flow.JumpTo(done,
              {flow.AddParameter(returned, body.types.LayoutOf(node.type))});
  flow.Resume(raised);
  body.caught = flow.AddParameter(raised, Layout::kRef);
  LowerInto(body, *guard.on_raise, done);
  return flow.EnterWithValue(done);
}

}  // namespace dawn::match
