// Calls, primitives and objects, which each become one instruction.
#include "absl/strings/str_cat.h"
#include "ir-schema/base/enum_names.h"
#include "passes/lib/os/process_main.h"
#include "passes/match/lower.h"

namespace dawn::match {
namespace {

bool CallsSelf(const Body& body, const TypedNode& node) {
  return node.Is(TypedKind::kApply) && body.locals.self() &&
         IsUseOf(*ApplyNode(node).callee, *body.locals.self());
}

// A local function calls itself by name, so that a tail call can become a loop.
Var LowerSelfCall(Body& body, const TypedNode& node) {
  FlowBuilder& flow = body.flow;
  Vars operands = body.locals.captures();
  if (!LowerAll(body, ApplyNode(node).arguments, operands)) return kNoVar;
  flow.set_line(node.line);
  return flow.Define(
      body.types.LayoutOf(node.type),
      flow.WithOwnLayouts(Op::kCall, flow.function().name, operands));
}

Var RunPrimitive(Body& body, const TypedNode& node, const Vars& operands) {
  Primitive primitive = FindPrimitive(node.text.str())->primitive;
  if (primitive == Primitive::kRaise)
    return body.flow.Leave(Op::kRaise, operands[0]);
  if (primitive == Primitive::kCaught) return body.caught;
  return body.flow.Prim(primitive, operands,
                        body.types.LayoutsOf(node.arguments.types));
}

Var Construct(Body& body, const TypedNode& node, const Vars& fields) {
  int tag = ConstructNode(node).tag;
  if (body.types.LayoutOf(node.type) == Layout::kByte)
    return body.flow.Load(ByteConstant(tag));
  const FieldTree& tree = body.types.FieldsOf(node.type, tag);
  Shape shape = tree.shape();
  return fields.empty() && ParameterCount(shape->layout) == 0
             ? body.flow.Load(ObjectConstant(shape, {}))
             : tree.Construct(fields, body.flow);
}

Var LowerReplace(Body& body, const TypedNode& node) {
  ReplaceNode replace(node);
  Var record = Lower(body, *replace.record);
  if (!body.flow.is_reachable()) return kNoVar;
  body.flow.set_line(node.line);
  return body.types.FieldsOf(node.type, 0)
      .Replace(
          record, replace.index, [&] { return Lower(body, *replace.value); },
          body.flow);
}

}  // namespace

Var LowerOperation(Body& body, const TypedNode& node) {
  if (CallsSelf(body, node)) return LowerSelfCall(body, node);
  if (node.Is(TypedKind::kReplace)) return LowerReplace(body, node);
  FlowBuilder& flow = body.flow;
  Vars operands;
  if (!LowerAll(body, node.children, operands)) return kNoVar;
  flow.set_line(node.line);
  Layout result = body.types.LayoutOf(node.type);
  switch (node.kind) {
    case TypedKind::kCall:
      body.context.instantiations.Note(node);
      body.marker.NoteTypeArguments(node);
      return flow.Call(CallNode(node).function, result, operands,
                       body.types.LayoutsOf(node.arguments.types));
    case TypedKind::kApply:
      return flow.Define(result, {.op = Op::kApply, .arguments = operands});
    case TypedKind::kPrimitive:
      return RunPrimitive(body, node, operands);
    case TypedKind::kConstruct:
    case TypedKind::kTuple:
      return Construct(body, node, operands);
    case TypedKind::kArray:
      return operands.empty()
                 ? flow.Load(ArrayConstant({}))
                 : flow.Define(Layout::kRef,
                               {.op = Op::kArray, .arguments = operands});
    case TypedKind::kJava:
    case TypedKind::kExtern:
      return flow.Define(
          result, {.op = node.Is(TypedKind::kJava) ? Op::kJava : Op::kExtern,
                   .arguments = operands,
                   .function = node.text});
    case TypedKind::kField: {
      auto [object, index] = FieldNode(node);
      return body.types.FieldsOf(object->type, 0)
          .Read(operands[0], index, flow);
    }
    default:
      FailInternally(
          absl::StrCat("`", NameOf(node.kind), "` is not an expression"));
  }
}

}  // namespace dawn::match
