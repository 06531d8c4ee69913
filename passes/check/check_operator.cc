// Unary and binary operators, and indexing (spec 4.3, 4.8).
#include "passes/check/body_checker.h"
#include "passes/lib/std_names.h"

namespace dawn {
namespace {

enum class Family {
  kLogical,
  kEquality,
  kOrdering,
  kArithmetic,
  kBitwise,
  kConcatenation
};

Family FamilyOf(Symbol op) {
  if (op == "&&" || op == "||" || op == "not") return Family::kLogical;
  if (op == "==" || op == "!=") return Family::kEquality;
  if (op == "<" || op == "<=" || op == ">" || op == ">=")
    return Family::kOrdering;
  if (op == "++") return Family::kConcatenation;
  return op == "+" || op == "-" || op == "*" || op == "/" || op == "%"
             ? Family::kArithmetic
             : Family::kBitwise;
}

}  // namespace

Type BodyChecker::CheckOperator(Syntax node, Type type, Span span) {
  Family family = FamilyOf(node.text);
  bool is_number = type == IntType() || type == FloatType();
  if (family == Family::kEquality || family == Family::kOrdering) {
    if (!is_number)
      Require(family == Family::kEquality ? std_names::kEq : std_names::kOrd,
              type, span, Quoted(node.text));
    return BoolType();
  }
  if (type->Is(TypeKind::kUnknown) && family != Family::kLogical &&
      family != Family::kBitwise)
    return KnownType(build_.Wildcard(type), span, Quoted(node.text));
  const char* wanted = nullptr;
  if (family == Family::kLogical && !solver_.Matches(type, BoolType()))
    wanted = "`Bool`";
  if (family == Family::kBitwise && !solver_.Matches(type, IntType()))
    wanted = "`Int`";
  if (family == Family::kArithmetic && !is_number) wanted = "`Int` or `Float`";
  if (family == Family::kConcatenation && type != StringType() &&
      !type->Is(TypeKind::kBytes) && !std_names::IsList(type))
    wanted = "`String`, `Bytes` or `List`";
  if (wanted == nullptr || type->Is(TypeKind::kError)) return type;
  Diagnostic& error = Error(Code::kBadOperand, span, Quoted(node.text),
                            " works on ", wanted, ", not on ", Show(type));
  if (node.text == "+" && (type == StringType() || std_names::IsList(type)))
    error.hint = "join them with `++`";
  if (declarations_.TargetOf(type) != nullptr)
    error.hint = type->name == std_names::kChar
                     ? "take its number with `char.code`"
                     : "it is opaque: in its own module, bind it to its "
                       "target's type with `let` first";
  return ErrorType();
}

TypedNode* BodyChecker::CheckUnary(Syntax node) {
  Node* operand = Check(node[0]);
  if (Head(operand) == NeverType()) return operand;
  return build_.Node(TypedKind::kUnary,
                     CheckOperator(node, Head(operand), node.span), {operand},
                     0, node.text);
}

TypedNode* BodyChecker::CheckBinary(Syntax node, Type hint) {
  Family family = FamilyOf(node.text);
  Span op_span{static_cast<int>(node.value),
               static_cast<int>(node.value + node.text.str().size())};
  if (family != Family::kConcatenation) hint = nullptr;
  // An integer literal takes the type of the other side (spec 4.3).
  int first =
      node[0].Is(SyntaxKind::kInt) && !node[1].Is(SyntaxKind::kInt) ? 1 : 0;
  TypedNodes operands(2);
  operands[first] = Check(node[first], hint);
  Join join{hint, "operand", Head(operands[first])};
  operands[1 - first] = Check(node[1 - first], HintFor(join));

  Type left = Head(operands[0]);
  Type right = Head(operands[1]);
  if (left == NeverType()) return operands[0];
  if (family == Family::kConcatenation && left->kind == right->kind &&
      std_names::IsList(left) && hint != nullptr && std_names::IsList(hint)) {
    // Lists of functions may each fit the context without fitting each other.
    if (!solver_.Fits(right, left) && solver_.Fits(left, hint)) left = hint;
  }
  bool compares = family == Family::kEquality || family == Family::kOrdering;
  bool agree =
      right == NeverType() ||
      (compares ? solver_.Fits(right, left)
                : solver_.Matches(right, left) ||
                      (std_names::IsList(left) && solver_.Fits(right, left)));
  left = solver_.Head(left);
  Type result =
      agree || !compares ? CheckOperator(node, left, op_span) : BoolType();
  if (!agree && !result->has_error && !solver_.Resolve(left)->has_error &&
      !solver_.Resolve(right)->has_error) {
    Diagnostic& error =
        Error(Code::kTypeMismatch, op_span, "the two sides of ",
              Quoted(node.text), " differ: ", Show(left), " and ", Show(right));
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
  Node* binary =
      build_.Node(TypedKind::kBinary, result, operands, 0, node.text);
  binary->arguments.types = {left};
  return binary;
}

TypedNode* BodyChecker::CheckIndex(Syntax node, Type hint) {
  Node* container = Check(node[0]);
  Type type = KnownType(container, node[0].span, "indexing");
  if (type == NeverType()) return container;
  // `f[Int](x)` is one mistake, which the type's name reports.
  if (type->Is(TypeKind::kFunction) && Head(Check(node[1]))->has_error) {
    solver_.Fits(type, ErrorType());
    return Broken();
  }
  Arguments arguments = {{.checked = container, .span = node[0].span},
                         {.syntax = &node[1], .span = node[1].span}};
  if (type->Is(TypeKind::kError) ||
      !module_.RequireImpl(std_names::kIndex, solver_.Resolve(type), generics_,
                           node.span, "`[]`"))
    return Abandon(arguments);
  return CallFunction(declarations_.GetFunction(std_names::Core("index")),
                      node.span, arguments, hint);
}

}  // namespace dawn
