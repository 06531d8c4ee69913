#include "passes/check/infer/operator.h"

#include <optional>
#include <utility>

#include "absl/strings/string_view.h"
#include "ir-schema/std_table.h"
#include "passes/check/declare/bounds.h"
#include "passes/check/infer/arguments.h"
#include "passes/check/infer/call.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/literal.h"
#include "passes/check/infer/operator_traits.h"
#include "passes/check/infer/types.h"
#include "passes/check/infer/use.h"
#include "passes/lib/typed/std_types.h"

namespace dawn::check {
namespace {

enum class Family {
  kLogical,
  kEquality,
  kOrdering,
  kArithmetic,
  kBitwise,
  kShift,
  kConcatenation
};

Family FamilyOf(Symbol name) {
  absl::string_view op = name.str();
  bool is_doubled = op.size() > 1 && op[1] == op[0];
  switch (op.empty() ? 0 : op[0]) {
    case 'n':
      return Family::kLogical;
    case '&':
    case '|':
      return is_doubled ? Family::kLogical : Family::kBitwise;
    case '=':
    case '!':
      return Family::kEquality;
    case '<':
    case '>':
      return is_doubled ? Family::kShift : Family::kOrdering;
    case '+':
      return is_doubled ? Family::kConcatenation : Family::kArithmetic;
    case '-':
    case '*':
    case '/':
    case '%':
      return Family::kArithmetic;
    default:
      return Family::kBitwise;
  }
}

// The method that the operator calls on a library's type, if it calls one.
std::optional<Std> MethodOf(const SyntaxNode& node) {
  static constexpr std::pair<const char*, Std> kMethods[] = {
      {"+", Std::kAdd},   {"-", Std::kSub},    {"*", Std::kMul},
      {"/", Std::kDiv},   {"%", Std::kRem},    {"&", Std::kBitAnd},
      {"|", Std::kBitOr}, {"^", Std::kBitXor}, {"~", Std::kBitNot},
      {"<<", Std::kShl},  {">>", Std::kShr},   {">>>", Std::kUshr}};
  if (node.Is(SyntaxKind::kUnary) && node.text == "-") return Std::kNeg;
  for (const auto& [spelling, method] : kMethods) {
    if (node.text == spelling) return method;
  }
  return std::nullopt;
}

// `Float` has `<` and no `Ord`, and so has an opaque type over it, unless that
// has an `Ord` of its own. Gives the type whose order holds for `type`.
Type OrderedAs(const Context& context, Type type) {
  Type inner = context.solver.Resolve(type);
  while (Type target = context.declarations.TargetOf(inner)) {
    if (context.declarations.FindImpl(NameOf(Std::kOrdTrait), inner) != nullptr)
      break;
    inner = target;
  }
  return inner == FloatType() ? inner : type;
}

// The type that the operator gives, for operands of `type`.
Type CheckOperator(Context& context, Symbol op, Type type, Span span) {
  Family family = FamilyOf(op);
  if (family == Family::kShift) family = Family::kBitwise;
  bool is_number = type == IntType() || type == FloatType();
  if (family == Family::kEquality || family == Family::kOrdering) {
    if (!is_number)
      context.deferred.Require(family == Family::kEquality
                                   ? NameOf(Std::kEqTrait)
                                   : NameOf(Std::kOrdTrait),
                               type, span, Phrase(op));
    return BoolType();
  }
  if (type->Is(TypeKind::kUnknown) && family != Family::kLogical &&
      family != Family::kBitwise)
    return KnownType(context, context.build.Wildcard(type), span, Phrase(op));
  const char* wanted = nullptr;
  if (family == Family::kLogical && !context.solver.Matches(type, BoolType()))
    wanted = "`Bool`";
  if (family == Family::kBitwise && !context.solver.Matches(type, IntType()))
    wanted = "`Int`";
  if (family == Family::kArithmetic && !is_number) wanted = "`Int` or `Float`";
  if (family == Family::kConcatenation && type != StringType() &&
      !type->Is(TypeKind::kBytes) && !IsList(type))
    wanted = "`String`, `Bytes` or `List`";
  if (wanted == nullptr || type->Is(TypeKind::kError)) return type;
  Diagnostic& error =
      Error(context, Code::kBadOperand, span, Quoted(op), " works on ", wanted,
            ", not on ", Show(context, type));
  if (op == "+" && (type == StringType() || IsList(type)))
    error.hint = "join them with `++`";
  if (op == "++" && is_number)
    error.hint = "to add one to a `var`, write `n = n + 1`";
  if (type->name == Std::kChar) {
    error.hint = "take its number with `char.code`";
  } else if (context.declarations.TargetOf(type) != nullptr) {
    error.hint =
        "it is opaque: in its own module, bind it to its target's type with "
        "`let` first";
  }
  return ErrorType();
}

// For an operator that calls a trait's method. Null for one that does not.
TypedNode* CheckOverloaded(Context& context, const SyntaxNode& node,
                           const TypedNodes& operands, Span span) {
  Type type = context.solver.Resolve(operands[0]->type);
  // A literal of this module's own opaque type has the type of its target.
  if (operands.size() == 2 && IsNumberLiteral(BinarySyntax(node).left) &&
      FamilyOf(node.text) != Family::kShift &&
      SeenThrough(context, operands[1]->type) == type)
    type = context.solver.Resolve(operands[1]->type);
  if ((!type->Is(TypeKind::kNamed) && !type->Is(TypeKind::kParameter)) ||
      type->name == Std::kChar || IsList(type))
    return nullptr;
  std::optional<Std> method = MethodOf(node);
  if (!method) return nullptr;
  Use use = UseOperator(context, *method, type, span);
  if (type->has_error ||
      !RequireImpl(context.module, use.signature.owner, type, context.generics,
                   span, Phrase(node.text)))
    return Broken(context);
  if (operands.size() == 2)
    Expect(context, operands[1],
           use.arguments.Apply(use.signature.parameters[1].type),
           BinarySyntax(node).right.span, {"on the right of ", node.text});
  TypedNodes arguments = operands;
  arguments[0] = Located(context, operands[0], type, span);
  ChargeOperator(context, *method, type, span, Phrase(node.text));
  return context.build.Call(*method, use.arguments.Apply(use.signature.result),
                            arguments, use.arguments);
}

// A literal takes the type of the other side, and an integer yields to a float.
// What the context expects reaches only a library type's literals (spec 4.3).
TypedNodes CheckOperands(Context& context, const BinarySyntax& node,
                         Type hint) {
  Family family = FamilyOf(node.op);
  bool gives_operand_type = family == Family::kArithmetic ||
                            family == Family::kBitwise ||
                            family == Family::kShift;
  bool takes_literals = gives_operand_type && hint != nullptr &&
                        (HasOperator(context, hint, Std::kFromIntTrait) ||
                         HasOperator(context, hint, Std::kFromFloatTrait));
  if (family != Family::kConcatenation && !takes_literals) hint = nullptr;
  // Check the side that knows its own type first.
  bool yields =
      node.left.Is(SyntaxKind::kInt)
          ? !node.right.Is(SyntaxKind::kInt)
          : node.left.Is(SyntaxKind::kFloat) && !IsNumberLiteral(node.right);
  int first = yields && family != Family::kShift ? 1 : 0;
  TypedNodes operands = {nullptr, nullptr};
  operands[first] = Check(context, first == 0 ? node.left : node.right, hint);

  // Its type is the hint for the other side. A shift has an amount type
  // instead.
  Type type = Head(context, operands[first]);
  if (family == Family::kConcatenation) {
    hint = HintFor(context, {hint, "operand", type});
  } else if (family != Family::kShift) {
    hint = type == NeverType() ? nullptr : type;
  } else if (type->Is(TypeKind::kNamed) || type->Is(TypeKind::kParameter)) {
    hint = UseOperator(context, MethodOf(node.whole).value(),
                       context.solver.Resolve(type), node.span)
               .arguments.types[1];
  } else {
    hint = nullptr;
  }
  operands[1 - first] =
      Check(context, first == 0 ? node.right : node.left, hint);
  return operands;
}

}  // namespace

TypedNode* CheckUnary(Context& context, const UnarySyntax& node) {
  TypedNode* operand = Check(context, node.operand);
  if (Head(context, operand) == NeverType()) return operand;
  if (TypedNode* call =
          CheckOverloaded(context, node.whole, {operand}, node.span))
    return call;
  return context.build.Node(
      TypedKind::kUnary,
      CheckOperator(context, node.op, Head(context, operand), node.span),
      {operand}, 0, node.op);
}

TypedNode* CheckBinary(Context& context, const BinarySyntax& node, Type hint) {
  Family family = FamilyOf(node.op);

  TypedNodes operands = CheckOperands(context, node, hint);
  if (TypedNode* call =
          CheckOverloaded(context, node.whole, operands, node.op_span))
    return call;

  Type left = Head(context, operands[0]);
  Type right = Head(context, operands[1]);
  if (left == NeverType()) return operands[0];
  if (family == Family::kConcatenation && left->kind == right->kind &&
      IsList(left) && hint != nullptr && IsList(hint)) {
    // Lists of functions may each fit the context without fitting each other.
    if (!context.solver.Fits(right, left) && context.solver.Fits(left, hint))
      left = hint;
  }
  // The two sides must agree, and the operator must work on their type.
  bool compares = family == Family::kEquality || family == Family::kOrdering;
  bool agree =
      right == NeverType() ||
      (compares ? context.solver.Fits(right, left)
                : context.solver.Matches(right, left) ||
                      (IsList(left) && context.solver.Fits(right, left)));
  left = context.solver.Head(left);
  if (agree && family == Family::kOrdering) left = OrderedAs(context, left);
  Type result = agree || !compares
                    ? CheckOperator(context, node.op, left, node.op_span)
                    : BoolType();
  if (!agree && !result->has_error &&
      !context.solver.Resolve(left)->has_error &&
      !context.solver.Resolve(right)->has_error) {
    Diagnostic& error =
        Error(context, Code::kTypeMismatch, node.op_span, "the two sides of ",
              Quoted(node.op), " differ: ", Show(context, left), " and ",
              Show(context, right));
    if ((left == IntType() && right == FloatType()) ||
        (left == FloatType() && right == IntType()))
      error.hint = "convert one with `to_float` or `to_int`";
    if (family == Family::kConcatenation)
      error.hint =
          left == StringType()
              ? "convert the right side with `to_string`, or interpolate it"
              : "to add one element, write `xs ++ [x]`";
    if (!compares) result = ErrorType();
  }
  TypedNode* binary =
      context.build.Node(TypedKind::kBinary, result, operands, 0, node.op);
  context.build.SetArguments(*binary, {left});
  return binary;
}

TypedNode* CheckIndex(Context& context, const IndexSyntax& node, Type hint) {
  TypedNode* container = Check(context, node.container);
  Type type = KnownType(context, container, node.container.span, "indexing");
  if (type == NeverType()) return container;
  // `f[Int](x)` is one mistake, which the type's name reports.
  if (type->Is(TypeKind::kFunction) &&
      Head(context, Check(context, node.index))->has_error) {
    context.solver.Fits(type, ErrorType());
    return Broken(context);
  }
  Arguments arguments = {{.checked = container, .span = node.container.span},
                         {.syntax = &node.index, .span = node.index.span}};
  if (type->Is(TypeKind::kError) ||
      !RequireImpl(context.module, NameOf(Std::kIndexTrait),
                   context.solver.Resolve(type), context.generics, node.span,
                   "`[]`"))
    return Abandon(context, arguments);
  return CallFunction(context,
                      context.declarations.GetFunction(NameOf(Std::kIndex)),
                      node.span, arguments, hint);
}

}  // namespace dawn::check
