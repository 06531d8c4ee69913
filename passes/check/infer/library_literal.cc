#include "passes/check/infer/library_literal.h"

#include "absl/strings/str_cat.h"
#include "ir-schema/std_table.h"
#include "passes/check/declare/bounds.h"
#include "passes/check/infer/operator_traits.h"

namespace dawn::check {

TypedNode* LibraryLiteral(Context& context, const SyntaxNode& node, Type type) {
  bool is_int = node.Is(SyntaxKind::kInt);
  Std method = is_int ? Std::kFromInt : Std::kFromFloat;
  TypedNode* call = CallOperator(
      context, method, type,
      {context.build.Literal(is_int ? IntType() : FloatType(), node.value)},
      node.span, "this literal");
  if (type->has_unknown || type->has_parameter ||
      !call->arguments.rows[0].empty() || !IsSerializable(context.module, type))
    return call;
  TypedFunction& function =
      context.module.output.functions.emplace_back(TypedFunction{
          .name = Suffixed(context.build.function().name,
                           absl::StrCat("$literal", context.comptime_count++)),
          .role = Role::kComptime,
          .location = context.module.reporter.Locate(node.span)});
  function.lambda = context.build.Lambda({}, call, type);
  return context.build.Call(function.name, type, {});
}

}  // namespace dawn::check
