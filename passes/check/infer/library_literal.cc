#include "passes/check/infer/library_literal.h"

#include "ir-schema/std_table.h"
#include "passes/check/declare/bounds.h"
#include "passes/check/infer/operator_traits.h"

namespace dawn::check {

TypedNode* LibraryLiteral(Context& context, const SyntaxNode& node, Type type) {
  bool is_int = node.Is(SyntaxKind::kInt);
  Use use = ChargeOperator(context, is_int ? Std::kFromInt : Std::kFromFloat,
                           type, node.span, "this literal");
  bool is_constant = !type->has_unknown && !type->has_parameter &&
                     use.arguments.rows[0].empty() &&
                     IsSerializable(context.module, type);
  return context.build.Node(
      TypedKind::kLibraryLiteral, type,
      {context.build.Literal(is_int ? IntType() : FloatType(), node.value)},
      is_constant ? 1 : 0);
}

}  // namespace dawn::check
