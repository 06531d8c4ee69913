#include "passes/check/infer/unwrap.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "ir-schema/std_table.h"
#include "ir-schema/syntax/edition.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/position.h"
#include "passes/check/infer/types.h"
#include "passes/lib/typed/std_types.h"

namespace dawn::check {
namespace {

// " from f()" for a call, as the message of a failed `!` has it.
std::string Provenance(const SyntaxNode& node) {
  if (!node.Is(SyntaxKind::kCall)) return "";
  const SyntaxNode& callee = CallSyntax(node).callee;
  if (callee.Is(SyntaxKind::kValueName))
    return absl::StrCat(" from ", callee.text.str(), "()");
  if (!callee.Is(SyntaxKind::kDot)) return "";
  DotSyntax dot(callee);
  bool has_name = dot.object.Is(SyntaxKind::kValueName) ||
                  dot.object.Is(SyntaxKind::kUpperName);
  return absl::StrCat(" from ", has_name ? dot.object.text.str() + "." : "",
                      dot.name.text.str(), "()");
}

}  // namespace

TypedNode* CheckUnwrap(Context& context, const OperandSyntax& node, Type hint) {
  TypedNode* operand = Check(context, node.operand,
                             hint == nullptr || hint == NeverType()
                                 ? nullptr
                                 : StdType(Std::kOption, {hint}));
  Type type = KnownType(context, operand, node.operand.span, "`!`");
  if (type == NeverType() || type->Is(TypeKind::kError)) return operand;
  if (type->name != Std::kOption) {
    Error(context, Code::kBadOperand, {node.span.end - 1, node.span.end},
          "`!` works on `Option`, not on ", Show(context, type))
        .hint =
        type->name == Std::kResult ? "for a `Result`, use `?` or `match`" : "";
    return Broken(context);
  }
  Type value = type->arguments[0];
  TypedNode* unwrapped = context.build.Call(
      NameOf(Std::kExpect), value,
      {operand,
       context.build.String("unwrapped None" + Provenance(node.operand)),
       Position(context, node.span,
                !context.module.Has(Feature::kUnwrapWithoutColumn))},
      {{value}});
  if (!context.java_calls.contains(operand)) return unwrapped;
  if (hint == UnitType())
    return context.build.Block({unwrapped}, context.build.Unit());
  context.java_calls.insert(unwrapped);
  return unwrapped;
}

}  // namespace dawn::check
