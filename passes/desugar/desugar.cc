#include "passes/desugar/desugar.h"

#include "passes/desugar/conversions.h"
#include "passes/desugar/forms.h"
#include "passes/desugar/java_bytes.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace desugar {
namespace {

// Null for a form that is lowered instead.
TypedNode* Expand(Context& context, const TypedNode& node) {
  using enum TypedKind;
  switch (node.kind) {
    case kAssert:
      return ExpandAssert(context, node);
    case kStagedFor:
      return ExpandStagedFor(context, node);
    case kStagedIf:
      return ExpandStagedIf(context, node);
    case kJavaCall:
      return ExpandJavaCall(context, node);
    default:
      return nullptr;
  }
}

// They change only the type that `check` sees.
bool IsCast(const TypedNode& node) {
  return IsPrimitive(node, Primitive::kErase) ||
         IsPrimitive(node, Primitive::kAssume);
}

TypedNode* Lower(Context& context, TypedNode& node) {
  using enum TypedKind;
  switch (node.kind) {
    case kCall:
      return CallNode(node).function == Std::kToString
                 ? LowerToString(context, node)
                 : LowerArguments(context, node);
    case kConstruct:
    case kPerform:
      return LowerArguments(context, node);
    case kPrimitive:
      return IsCast(node) ? OperandOf(node) : &node;
    case kUpdate:
      return LowerUpdate(context, node);
    case kUnary:
      return LowerUnary(context, node);
    case kBinary:
      return LowerBinary(context, node);
    case kWhile:
      return LowerWhile(context, node);
    case kFor:
      return LowerFor(context, node);
    case kForRange:
      return LowerForRange(context, node);
    case kPropagate:
      return LowerPropagate(context, node);
    case kUnwrap:
      return LowerUnwrap(context, node);
    case kDebug:
      return LowerDebug(context, node);
    case kLocated:
      return LowerLocated(context, node);
    case kLibraryLiteral:
      return LowerLibraryLiteral(context, node);
    case kCCall:
      return LowerCCall(context, node);
    case kJavaCast:
      return LowerJavaCast(context, node);
    default:
      return &node;
  }
}

}  // namespace

TypedNode* Rewrite(Context& context, TypedNode* node) {
  context.build.MoveTo(*node);
  if (IsSequence(*node)) return RewriteSequence(context, *node);
  if (TypedNode* expanded = Expand(context, *node))
    return Rewrite(context, expanded);
  for (TypedNode*& child : node->children) child = Rewrite(context, child);
  context.build.MoveTo(*node);
  return Lower(context, *node);
}

}  // namespace desugar

void Desugar(const Declarations& declarations, TypedModule& module) {
  SourcePlaces places(module);
  // The functions that are added on the way need no rewriting.
  for (size_t i = 0, count = module.functions.size(); i < count; ++i) {
    TypedFunction& function = module.functions[i];
    NotePosition(function.location);
    desugar::Context context{declarations, module, places,
                             TypedBuilder(module, function)};
    function.lambda = Rewrite(context, function.lambda);
    desugar::WatchLentVariables(context);
  }
  InsertConversions(declarations, module);
}

}  // namespace dawn
