#include "passes/check/infer/unwrap.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "ir-schema/std_table.h"
#include "ir-schema/syntax/edition.h"
#include "passes/check/declare/speller.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/types.h"
#include "passes/lib/diagnostics/hints.h"
#include "passes/lib/typed/std_types.h"

namespace dawn::check {
namespace {

// For a call, its callee as the message of a failed `!` names it.
Symbol CalleeOf(const SyntaxNode& node) {
  if (!node.Is(SyntaxKind::kCall)) return Symbol();
  const SyntaxNode& callee = CallSyntax(node).callee;
  if (callee.Is(SyntaxKind::kValueName)) return callee.text;
  if (!callee.Is(SyntaxKind::kDot)) return Symbol();
  DotSyntax dot(callee);
  bool has_name = dot.object.Is(SyntaxKind::kValueName) ||
                  dot.object.Is(SyntaxKind::kUpperName);
  return has_name ? Qualify(dot.object.text, dot.name.text.str())
                  : dot.name.text;
}

// For a `!` on what is no `Option`.
std::string HintFor(const Context& context, const SyntaxNode& operand,
                    Type type) {
  std::string text = Abridged(context.module.reporter.TextOf(operand.span));
  if (type->Is(TypeKind::kFunction) && operand.Is(SyntaxKind::kValueName))
    return absl::StrCat("Dawn has no macros: write `", text,
                        "(...)`, and put values in a string with `${...}`");
  if (type->name != Std::kResult) return "";
  Speller speller(context.module.scope);
  return "for a `Result`, use `?` or `match`, or " +
         speller.Write(absl::StrCat(
             speller.Member(StdModuleFor("Result"), "unwrap"), "(", text, ")"));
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
        .hint = HintFor(context, node.operand, type);
    return Broken(context);
  }
  TypedNode* unwrapped = context.build.Node(
      TypedKind::kUnwrap, type->arguments[0], {operand},
      context.module.Has(Feature::kUnwrapWithoutColumn) ? 0 : 1,
      CalleeOf(node.operand));
  if (!context.java_calls.contains(operand)) return unwrapped;
  if (hint == UnitType())
    return context.build.Block({unwrapped}, context.build.Unit());
  context.java_calls.insert(unwrapped);
  return unwrapped;
}

}  // namespace dawn::check
