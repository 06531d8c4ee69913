#include "passes/check/infer/literal.h"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ir-schema/std_table.h"
#include "ir-schema/syntax/edition.h"
#include "ir-schema/syntax/views.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/library_literal.h"
#include "passes/check/infer/operator_traits.h"
#include "passes/check/infer/types.h"
#include "passes/lib/typed/std_types.h"

namespace dawn::check {
namespace {

constexpr size_t kLargestTuple = 8;

// Whether an `if` chain has no last `else`, and so may leave its element out.
bool IsConditionalElement(const SyntaxNode& node) {
  const SyntaxNode* last = &node;
  while (last->Is(SyntaxKind::kIf)) last = &IfSyntax(*last).else_branch;
  return !last->present();
}

TypedNode* CheckElement(Context& context, const SyntaxNode& node, Join& join) {
  Type hint = HintFor(context, join);
  if (node.Is(SyntaxKind::kSpread)) {
    const SyntaxNode& spread = OperandSyntax(node).operand;
    TypedNode* list =
        Check(context, spread, hint == nullptr ? nullptr : ListType(hint));
    Type element =
        context.solver.NewType({node.span, "this list's element type"});
    if (Head(context, list) == NeverType())
      context.solver.DefaultToNever(element);
    if (context.solver.Fits(list->type, ListType(element))) {
      AddTo(context, join, element, node.span);
    } else {
      Error(context, Code::kTypeMismatch, spread.span,
            "`..` spreads a list, but this is ", Show(context, list->type));
    }
    return context.build.Node(TypedKind::kSpread, list->type, {list});
  }
  if (!IsConditionalElement(node)) {
    TypedNode* element = Check(context, node, hint);
    AddTo(context, join, element->type, node.span);
    return element;
  }
  IfSyntax conditional(node);
  TypedNode* condition =
      CheckAs(context, conditional.condition, BoolType(), "as a condition");
  TypedNode* element = Check(context, conditional.then_branch, hint);
  AddTo(context, join, element->type, conditional.then_branch.span);
  return context.build.Node(
      TypedKind::kConditional, UnitType(),
      {condition, element,
       conditional.else_branch.present()
           ? CheckElement(context, conditional.else_branch, join)
           : context.build.None()});
}

}  // namespace

bool IsNumberLiteral(const SyntaxNode& node) {
  return node.Is(SyntaxKind::kInt) || node.Is(SyntaxKind::kFloat);
}

TypedNode* CheckNumber(Context& context, const SyntaxNode& node, Type hint) {
  bool is_int = node.Is(SyntaxKind::kInt);
  if (is_int && (hint == nullptr || hint == IntType()))
    return context.build.Int(node.value);
  if (hint != nullptr) hint = SeenThrough(context, hint);
  if (hint != nullptr &&
      HasOperator(context, hint,
                  is_int ? Std::kFromIntTrait : Std::kFromFloatTrait))
    return LibraryLiteral(context, node, hint);
  if (!is_int) return context.build.Literal(FloatType(), node.value);
  if (hint != FloatType() ||
      context.module.Has(Feature::kIntegerLiteralsStayInt))
    return context.build.Int(node.value);
  auto value = static_cast<double>(node.value);
  if (value >= 0x1p63 || static_cast<int64_t>(value) != node.value)
    Error(context, Code::kBadLiteral, node.span,
          "no `Float` is exactly this integer")
        .hint = "add `.0` to have it rounded";
  return context.build.Literal(FloatType(), std::bit_cast<int64_t>(value));
}

TypedNode* CheckInterpolation(Context& context, const SyntaxNode& node) {
  TypedNodes parts;
  for (const SyntaxNode* part : node.children) {
    parts.push_back(Check(context, *part));
    Type type = Head(context, parts.back());
    if (type == StringType() || type == NeverType()) continue;
    context.deferred.Require(NameOf(Std::kShowTrait), type, part->span,
                             "interpolation");
    context.deferred.PreferDisplay(type, part->span);
  }
  return context.build.Node(TypedKind::kInterpolate, StringType(), parts);
}

TypedNode* CheckTuple(Context& context, const SyntaxNode& node, Type hint) {
  bool has_hint = hint != nullptr && hint->Is(TypeKind::kTuple) &&
                  hint->arguments.size() == node.children.size();
  TypedNodes elements;
  Types types;
  for (int i = 0; i < node.children.size(); ++i) {
    const SyntaxNode& element = *node.children[i];
    elements.push_back(
        Check(context, element, has_hint ? hint->arguments[i] : nullptr));
    types.push_back(
        Head(context, elements[i]) == NeverType()
            ? context.solver.NewType({element.span, "this element's type"})
            : elements[i]->type);
  }
  if (types.size() <= kLargestTuple)
    return context.build.Node(TypedKind::kTuple, TupleType(types), elements);
  Error(context, Code::kBadType, node.span, "a tuple has 2 to ", kLargestTuple,
        " elements")
      .hint = "use a record";
  return Broken(context);
}

TypedNode* CheckList(Context& context, const SyntaxNode& node, Type hint) {
  Join join{hint != nullptr && IsList(hint) ? hint->arguments[0] : nullptr,
            "element"};
  TypedNodes elements;
  for (const SyntaxNode* element : node.children)
    elements.push_back(CheckElement(context, *element, join));
  if (join.type == NeverType())
    join.type =
        join.hint != nullptr
            ? join.hint
            : context.solver.NewType({node.span, "this list's element type"});
  return context.build.Node(TypedKind::kList, ListType(join.type), elements);
}

}  // namespace dawn::check
