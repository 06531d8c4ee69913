// Unary and binary operators, and indexing (spec 4.3, 4.8).
#include "passes/check/infer/context.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

const Symbol kLocated("std:loc.located");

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
  if (op == "&&" || op == "||" || op == "not") return Family::kLogical;
  if (op == "==" || op == "!=") return Family::kEquality;
  if (op == "<" || op == "<=" || op == ">" || op == ">=")
    return Family::kOrdering;
  if (op == "<<" || op == ">>" || op == ">>>") return Family::kShift;
  if (op == "++") return Family::kConcatenation;
  return op == "+" || op == "-" || op == "*" || op == "/" || op == "%"
             ? Family::kArithmetic
             : Family::kBitwise;
}

// The method that the operator calls on a library's type, or null.
const char* MethodOf(const SyntaxNode& node) {
  static constexpr std::pair<const char*, const char*> kMethods[] = {
      {"+", "add"},     {"-", "sub"},     {"*", "mul"},    {"/", "div"},
      {"%", "rem"},     {"&", "bit_and"}, {"|", "bit_or"}, {"^", "bit_xor"},
      {"~", "bit_not"}, {"<<", "shl"},    {">>", "shr"},   {">>>", "ushr"}};
  if (node.Is(SyntaxKind::kUnary) && node.text == "-") return "neg";
  for (const auto& [spelling, method] : kMethods) {
    if (node.text == spelling) return method;
  }
  return nullptr;
}

}  // namespace

Type BodyChecker::CheckOperator(Syntax node, Type type, Span span) {
  Family family = FamilyOf(node.text);
  if (family == Family::kShift) family = Family::kBitwise;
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
  if (type->name == std_names::kChar) {
    error.hint = "take its number with `char.code`";
  } else if (declarations_.TargetOf(type) != nullptr) {
    error.hint =
        "it is opaque: in its own module, bind it to its target's type with "
        "`let` first";
  }
  return ErrorType();
}

BodyChecker::Use BodyChecker::UseOperator(absl::string_view method,
                                          Type subject, Span span) const {
  Use use{declarations_.GetFunction(std_names::Operator(method)),
          span,
          {{subject}}};
  declarations_.CompleteArguments(use.signature.generics, generics_,
                                  use.arguments);
  return use;
}

TypedNode* BodyChecker::BuildCall(const Use& use, TypedNodes arguments) {
  return build_.Call(use.signature.name,
                     use.arguments.Apply(use.signature.result),
                     std::move(arguments), use.arguments);
}

TypedNode* BodyChecker::Located(Node* operand, Type type,
                                const Location& place) {
  const Signature* located = declarations_.FindFunction(kLocated);
  if (located == nullptr || !type->Is(TypeKind::kNamed) ||
      declarations_.FindImpl(located->owner, type) == nullptr ||
      !module_.HasImpl(located->owner, type, generics_))
    return operand;
  return BuildCall({*located, {}, {{type}}},
                   {operand, PositionAt(place.line, place.column)});
}

TypedNode* BodyChecker::CallOperator(absl::string_view method, Type subject,
                                     TypedNodes arguments, Span span,
                                     absl::string_view source) {
  Use use = UseOperator(method, subject, span);
  Require(use.signature.owner, subject, span, std::string(source));
  Perform(use.arguments.rows[0], span, source);
  return BuildCall(use, std::move(arguments));
}

TypedNode* BodyChecker::CheckOverloaded(Syntax node, const TypedNodes& operands,
                                        Span span) {
  const char* method = MethodOf(node);
  Type type = solver_.Resolve(operands[0]->type);
  // A literal of this module's own opaque type has the type of its target.
  if (operands.size() == 2 && IsNumberLiteral(node[0]) &&
      FamilyOf(node.text) != Family::kShift &&
      SeenThrough(operands[1]->type) == type)
    type = solver_.Resolve(operands[1]->type);
  if (method == nullptr || type->name == std_names::kChar ||
      std_names::IsList(type) ||
      (!type->Is(TypeKind::kNamed) && !type->Is(TypeKind::kParameter)))
    return nullptr;
  Use use = UseOperator(method, type, span);
  if (type->has_error ||
      !module_.RequireImpl(use.signature.owner, type, generics_, span,
                           Quoted(node.text)))
    return Broken();
  if (operands.size() == 2)
    Expect(operands[1], use.arguments.Apply(use.signature.parameters[1].type),
           node[1].span, "on the right of " + Quoted(node.text));
  TypedNodes arguments = operands;
  arguments[0] = Located(operands[0], type, span);
  return CallOperator(method, type, arguments, span, Quoted(node.text));
}

TypedNode* BodyChecker::CheckUnary(Syntax node) {
  Node* operand = Check(node[0]);
  if (Head(operand) == NeverType()) return operand;
  if (Node* call = CheckOverloaded(node, {operand}, node.span)) return call;
  return build_.Node(TypedKind::kUnary,
                     CheckOperator(node, Head(operand), node.span), {operand},
                     0, node.text);
}

// A literal takes the type of the other side, and an integer yields to a float.
// What the context expects reaches only a library type's literals (spec 4.3).
TypedNodes BodyChecker::CheckOperands(Syntax node, Type hint) {
  Family family = FamilyOf(node.text);
  bool gives_operand_type = family == Family::kArithmetic ||
                            family == Family::kBitwise ||
                            family == Family::kShift;
  bool takes_literals = hint != nullptr && (HasOperator(hint, "FromInt") ||
                                            HasOperator(hint, "FromFloat"));
  if (family != Family::kConcatenation &&
      !(gives_operand_type && takes_literals))
    hint = nullptr;
  bool yields = node[0].Is(SyntaxKind::kInt) ? !node[1].Is(SyntaxKind::kInt)
                                             : node[0].Is(SyntaxKind::kFloat) &&
                                                   !IsNumberLiteral(node[1]);
  int first = yields && family != Family::kShift ? 1 : 0;
  TypedNodes operands(2);
  operands[first] = Check(node[first], hint);
  Type type = Head(operands[first]);
  if (family == Family::kConcatenation) {
    hint = HintFor({hint, "operand", type});
  } else if (family != Family::kShift) {
    hint = type == NeverType() ? nullptr : type;
  } else if (type->Is(TypeKind::kNamed) || type->Is(TypeKind::kParameter)) {
    hint = UseOperator(MethodOf(node), solver_.Resolve(type), node.span)
               .arguments.types[1];
  } else {
    hint = nullptr;
  }
  operands[1 - first] = Check(node[1 - first], hint);
  return operands;
}

TypedNode* BodyChecker::CheckBinary(Syntax node, Type hint) {
  Family family = FamilyOf(node.text);
  Span op_span{static_cast<int>(node.value),
               static_cast<int>(node.value + node.text.str().size())};
  TypedNodes operands = CheckOperands(node, hint);
  if (Node* call = CheckOverloaded(node, operands, op_span)) return call;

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
