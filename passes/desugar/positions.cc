// The forms that tell the running program where they were written.
#include "absl/strings/str_cat.h"
#include "passes/desugar/forms.h"

namespace dawn::desugar {
namespace {

TypedNode* PositionOf(Context& context, const TypedNode& node) {
  Location place = context.places.Of(node);
  return context.build.Position(place.line, place.column);
}

}  // namespace

// `dbg(x)` is `trace(x, "[main.dawn:3:7] x = ")`.
TypedNode* LowerDebug(Context& context, const TypedNode& node) {
  auto [operand, source_text] = DebugNode(node);
  TypedNode* heading = context.build.String(
      absl::StrCat("[", PositionOf(context, node)->text.str(), "] ",
                   source_text.str(), " = "));
  return context.build.Call(Std::kTrace, node.type, {operand, heading},
                            {{node.type}});
}

TypedNode* LowerLocated(Context& context, const TypedNode& node) {
  return context.CallMethod(Std::kLocated, node.type,
                            {OperandOf(node), PositionOf(context, node)});
}

}  // namespace dawn::desugar
