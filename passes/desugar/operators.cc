// Operators become primitives on numbers, and trait methods otherwise.
#include <utility>

#include "passes/desugar/desugarer.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

struct Arithmetic {
  const char* op;
  Primitive on_int;
  Primitive on_float = on_int;
  // The function of std that tests an Int divisor first.
  const char* checked = nullptr;
};

constexpr Arithmetic kArithmetic[] = {
    {"+", Primitive::kIntAdd, Primitive::kFloatAdd},
    {"-", Primitive::kIntSubtract, Primitive::kFloatSubtract},
    {"*", Primitive::kIntMultiply, Primitive::kFloatMultiply},
    {"/", Primitive::kIntDivide, Primitive::kFloatDivide, "divide"},
    {"%", Primitive::kIntRemainder, Primitive::kFloatRemainder, "remainder"},
    {"&", Primitive::kIntAnd},
    {"|", Primitive::kIntOr},
    {"^", Primitive::kIntXor},
    {"<<", Primitive::kIntShiftLeft},
    {">>", Primitive::kIntShiftRight},
    {">>>", Primitive::kIntShiftRightUnsigned},
};

}  // namespace

TypedNode* Desugarer::Unary(Node* node) {
  if (node->text == "not") return Not((*node)[0]);
  Primitive negate = node->type == FloatType() ? Primitive::kFloatNegate
                                               : Primitive::kIntNegate;
  return build_.Prim(node->text == "~" ? Primitive::kIntNot : negate,
                     node->type, node->children);
}

TypedNode* Desugarer::Binary(Node* node) {
  Node* left = (*node)[0];
  Node* right = (*node)[1];
  if (node->text == "&&")
    return build_.If(BoolType(), left, right, build_.Bool(false));
  if (node->text == "||")
    return build_.If(BoolType(), left, build_.Bool(true), right);
  for (const Arithmetic& entry : kArithmetic) {
    if (node->text != entry.op) continue;
    if (node->type == FloatType())
      return build_.Prim(entry.on_float, FloatType(), node->children);
    bool may_be_zero = !right->Is(TypedKind::kLiteral) || right->value == 0;
    if (entry.checked != nullptr && may_be_zero)
      return build_.Call(std_names::Core(entry.checked), IntType(),
                         node->children);
    return build_.Prim(entry.on_int, IntType(), node->children);
  }
  return Compare(node->text, node->arguments.types.at(0), left, right);
}

TypedNode* Desugarer::Compare(Symbol op, Type type, Node* left, Node* right) {
  bool is_float = type == FloatType();
  bool is_number =
      is_float || type == IntType() || type->name == std_names::kChar;
  if (op == "==" || op == "!=") {
    Node* equal = is_number ? build_.Prim(is_float ? Primitive::kFloatEqual
                                                   : Primitive::kIntEqual,
                                          BoolType(), {left, right})
                            : CallMethod("eq", type, {left, right});
    return op == "==" ? equal : Not(equal);
  }
  if (!is_number)
    return Compare(op, IntType(), CallMethod("cmp", type, {left, right}),
                   build_.Int(0));

  // Floats are not totally ordered, so for them `a <= b` is not `not (b < a)`.
  bool is_strict = op == "<" || op == ">";
  bool negates = !is_strict && !is_float;
  TypedNodes statements;
  if ((op.str()[0] == '>') != negates) {
    Node* first = build_.Use(build_.Temporary(left, statements));
    left = std::exchange(right, first);
  }
  Primitive on_float =
      is_strict ? Primitive::kFloatLess : Primitive::kFloatLessEqual;
  Node* less = build_.Prim(is_float ? on_float : Primitive::kIntLess,
                           BoolType(), {left, right});
  return build_.Block(statements, negates ? Not(less) : less);
}

}  // namespace dawn
