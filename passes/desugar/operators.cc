// Operators become primitives on numbers, and trait methods otherwise.
#include <optional>
#include <utility>

#include "passes/desugar/forms.h"

namespace dawn::desugar {
namespace {

struct Arithmetic {
  const char* op;
  Primitive on_int;
  Primitive on_float = on_int;
  // The function of std that tests an Int divisor first.
  std::optional<Std> checked;
};

constexpr Arithmetic kArithmetic[] = {
    {"+", Primitive::kIntAdd, Primitive::kFloatAdd},
    {"-", Primitive::kIntSubtract, Primitive::kFloatSubtract},
    {"*", Primitive::kIntMultiply, Primitive::kFloatMultiply},
    {"/", Primitive::kIntDivide, Primitive::kFloatDivide, Std::kDivide},
    {"%", Primitive::kIntRemainder, Primitive::kFloatRemainder,
     Std::kRemainder},
    {"&", Primitive::kIntAnd},
    {"|", Primitive::kIntOr},
    {"^", Primitive::kIntXor},
    {"<<", Primitive::kIntShiftLeft},
    {">>", Primitive::kIntShiftRight},
    {">>>", Primitive::kIntShiftRightUnsigned},
};

TypedNode* Compare(Context& context, Symbol op, Type type, TypedNode* left,
                   TypedNode* right) {
  TypedBuilder& build = context.build;
  bool is_float = type == FloatType();
  bool is_number = is_float || type == IntType() || type->name == Std::kChar;
  if (op == "==" || op == "!=") {
    TypedNode* equal = is_number
                           ? build.Prim(is_float ? Primitive::kFloatEqual
                                                 : Primitive::kIntEqual,
                                        BoolType(), {left, right})
                           : context.CallMethod(Std::kEq, type, {left, right});
    return op == "==" ? equal : build.Not(equal);
  }
  if (!is_number)
    return Compare(context, op, IntType(),
                   context.CallMethod(Std::kCmp, type, {left, right}),
                   build.Int(0));

  // Floats are not totally ordered, so for them `a <= b` is not `not (b < a)`.
  bool is_strict = op == "<" || op == ">";
  bool negates = !is_strict && !is_float;
  TypedNodes statements;
  if ((op.str()[0] == '>') != negates) {
    // The sides change places, but the left one still runs first.
    left = build.Use(build.Temporary(left, statements));
    std::swap(left, right);
  }
  Primitive on_float =
      is_strict ? Primitive::kFloatLess : Primitive::kFloatLessEqual;
  TypedNode* less = build.Prim(is_float ? on_float : Primitive::kIntLess,
                               BoolType(), {left, right});
  return build.Block(statements, negates ? build.Not(less) : less);
}

}  // namespace

TypedNode* LowerUnary(Context& context, const TypedNode& node) {
  auto [op, operand] = UnaryNode(node);
  if (op == "not") return context.build.Not(operand);
  Primitive negate = node.type == FloatType() ? Primitive::kFloatNegate
                                              : Primitive::kIntNegate;
  return context.build.Prim(op == "~" ? Primitive::kIntNot : negate, node.type,
                            {operand});
}

TypedNode* LowerBinary(Context& context, const TypedNode& node) {
  TypedBuilder& build = context.build;
  auto [op, left, right, compared] = BinaryNode(node);
  if (op == "&&") return build.If(BoolType(), left, right, build.Bool(false));
  if (op == "||") return build.If(BoolType(), left, build.Bool(true), right);
  for (const Arithmetic& entry : kArithmetic) {
    if (op != entry.op) continue;
    if (node.type == FloatType())
      return build.Prim(entry.on_float, FloatType(), {left, right});
    bool may_be_zero = !right->Is(TypedKind::kLiteral) || BitsOf(*right) == 0;
    if (entry.checked && may_be_zero)
      return build.Call(*entry.checked, IntType(), {left, right});
    return build.Prim(entry.on_int, IntType(), {left, right});
  }
  return Compare(context, op, compared, left, right);
}

}  // namespace dawn::desugar
