#include "passes/check/infer/position.h"

namespace dawn::check {

TypedNode* Position(Context& context, Span span) {
  Location location = context.module.reporter.Locate(span);
  return context.build.Position(location.line, location.column);
}

TypedNode* PlaceAt(Context& context, Span span, TypedNode* node) {
  if (!node->has_span()) {
    node->span = span;
    node->line = context.module.reporter.LineOf(span.begin);
  }
  return node;
}

}  // namespace dawn::check
