// Chooses how to lower each kind of node, and lowers the simplest.
#include "passes/match/lower.h"

namespace dawn::match {
namespace {

Var LowerBlock(Body& body, const TypedNode& node) {
  size_t outer = body.flow.mutables().size();
  ScopeId outer_scope = body.marker.scope();
  auto [statements, last] = BlockNode(node);
  Vars values;
  Var value = kNoVar;
  if (LowerAll(body, statements, values)) {
    // The `()` that ends a block of statements is on no line of its own.
    if (!statements.empty() && last->Is(TypedKind::kLiteral) &&
        last->type == UnitType())
      body.marker.Skip(*last);
    value = Lower(body, *last);
  }
  body.marker.set_scope(outer_scope);
  if (body.flow.is_reachable()) body.flow.mutables().resize(outer);
  return value;
}

Var Dispatch(Body& body, const TypedNode& node) {
  FlowBuilder& flow = body.flow;
  switch (node.kind) {
    case TypedKind::kLiteral:
      return flow.Load(
          ScalarConstant(body.types.LayoutOf(node.type), BitsOf(node)));
    case TypedKind::kString:
      return flow.Load(TextConstant(node.text));
    case TypedKind::kLocal:
      return body.locals.Read(LocalOf(node));
    case TypedKind::kLambda:
      return LowerLambda(body, node);
    case TypedKind::kLocalFunction: {
      auto [local, lambda] = LocalFunctionNode(node);
      body.locals.Bind(local, LowerLambda(body, *lambda, local));
      return flow.Unit();
    }
    case TypedKind::kBlock:
      return LowerBlock(body, node);
    case TypedKind::kLet:
      return LowerLet(body, node);
    case TypedKind::kAssign: {
      AssignNode assign(node);
      Var value = Lower(body, *assign.value);
      if (flow.is_reachable()) body.locals.Assign(assign.local, value);
      return flow.Unit();
    }
    case TypedKind::kIf:
      return LowerIf(body, node);
    case TypedKind::kMatch:
      return LowerMatch(body, node);
    case TypedKind::kLabel:
      return LowerLabel(body, node);
    case TypedKind::kExit:
      return LowerExit(body, node);
    case TypedKind::kLoop:
      return LowerLoop(body, node);
    case TypedKind::kReturn:
      return flow.Leave(Op::kReturn, Lower(body, *OperandOf(node)));
    default:
      return IsPrimitive(node, Primitive::kGuard) ? LowerGuard(body, node)
                                                  : LowerOperation(body, node);
  }
}

}  // namespace

Var Lower(Body& body, const TypedNode& node) {
  body.flow.set_line(node.line);
  body.marker.StartLine(node);
  Var value = Dispatch(body, node);
  if (node.type == NeverType()) body.flow.MarkUnreachable();
  return body.flow.is_reachable() ? value : kNoVar;
}

bool LowerAll(Body& body, TypedSpan nodes, Vars& values) {
  for (const TypedNode* node : nodes) {
    if (body.flow.is_reachable()) values.push_back(Lower(body, *node));
  }
  return body.flow.is_reachable();
}

}  // namespace dawn::match
