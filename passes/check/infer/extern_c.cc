// `extern c`: a function whose body is a C stub (spec 9.1.1).

#include "absl/strings/str_join.h"
#include "passes/check/infer/context.h"
#include "passes/lib/typed/std_names.h"
#include "re2/re2.h"

namespace dawn {
namespace {

bool IsScalar(Type type) {
  return type == IntType() || type == FloatType() || type == BoolType() ||
         type == UnitType();
}

bool Crosses(Type type) {
  if (type->name == std_names::kResult &&
      type->arguments[1]->name != std_names::Core("ForeignError"))
    return false;
  if (type->name == std_names::kOption || type->name == std_names::kResult)
    return Crosses(type->arguments[0]);
  return IsScalar(type) || type == StringType() || type->Is(TypeKind::kBytes) ||
         type->has_error;
}

// Each of these words is one type in C.
const char* WordFor(Type type) {
  if (type == IntType()) return "Int";
  if (type == FloatType()) return "Float";
  if (type == BoolType()) return "Bool";
  if (type == UnitType()) return "Unit";
  if (type == StringType()) return "String";
  return type->Is(TypeKind::kBytes) ? "Bytes" : "Adt";
}

// Such as `first(String,Int)Bytes`, from which the stub gets its prototype.
Symbol SubjectOf(Symbol symbol, const TypedNodes& parameters, Type result) {
  std::string words = absl::StrJoin(
      parameters, ",", [](std::string* out, const TypedNode* parameter) {
        *out += WordFor(parameter->type);
      });
  return Symbol(absl::StrCat(symbol.str(), "(", words, ")", WordFor(result)));
}

}  // namespace

TypedNode* BodyChecker::CheckExtern(const Body& body,
                                    const TypedNodes& parameters) {
  const Signature& signature = *body.signature;
  Syntax node = *body.expression;
  // `link` may have to show the function.
  build_.function().location = module_.reporter().Locate(body.name->span);
  size_t errors_before = error_count();
  if (!RE2::FullMatch(node.text.str(), "[a-z][a-z0-9]*(_[a-z0-9]+)*"))
    Error(Code::kBadExtern, node.span, "this cannot be a C stub's symbol")
        .hint = "use lower-case letters and digits, with one `_` between words";
  if (signature.visibility == Visibility::kPublic)
    Error(Code::kBadExtern, body.name->span,
          "an `extern c` function cannot be `pub`")
        .hint =
        "make it private or `pub(pkg)`, and export a Dawn function that calls "
        "it";
  if (signature.result == nullptr || signature.row != Row::Io() ||
      !generics_.types.empty() || !generics_.effects.empty())
    Error(Code::kBadExtern, body.name->span,
          "an `extern c` function states its result, is exactly `!io`, and is "
          "not generic");
  auto require_crossing = [&](Type type, Span span, bool is_parameter) {
    if (!Crosses(type) || (is_parameter && type == UnitType()))
      Error(Code::kBadExtern, span, Show(type),
            is_parameter ? " cannot be passed to C" : " cannot come from C")
          .hint =
          "C takes `Int`, `Float`, `Bool`, `String`, `Bytes`, and `Option` and "
          "`Result[_, ForeignError]` of those";
  };
  if (error_count() > errors_before) return Broken();
  for (size_t i = 0; i < parameters.size(); ++i)
    require_crossing(parameters[i]->type, body.parameters[i]->span, true);
  require_crossing(signature.result, body.name->span, false);
  if (error_count() > errors_before) return Broken();

  Type value = NamedType(std_names::Ffi("Value"));
  TypedNodes arguments = build_.UseAll(parameters);
  for (Node*& argument : arguments) {
    if (!IsScalar(argument->type))
      argument = build_.Call(std_names::Ffi("to_c"), value, {argument},
                             {{argument->type}});
  }
  Type result = signature.result;
  Symbol subject = SubjectOf(node.text, parameters, result);
  if (result == UnitType())
    return build_.Block(
        {build_.Node(TypedKind::kExtern, result, arguments, 0, subject)},
        build_.Unit());
  Node* call =
      build_.Node(TypedKind::kExtern, IsScalar(result) ? result : value,
                  arguments, 0, subject);
  return IsScalar(result) ? call
                          : build_.Call(std_names::Ffi("from_c"), result,
                                        {call}, {{result}});
}

}  // namespace dawn
