// The body of an `extern c` function (spec 9.1.1). Scalars cross as they are,
// and all else as the `Value` of std/internal/ffi.
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "passes/desugar/forms.h"
#include "passes/lib/typed/std_types.h"

namespace dawn::desugar {
namespace {

bool IsScalar(Type type) {
  return type == IntType() || type == FloatType() || type == BoolType() ||
         type == UnitType();
}

// Each of these words is one type in C.
const char* WordFor(Type type) {
  if (type == IntType()) return "Int";
  if (type == FloatType()) return "Float";
  if (type == BoolType()) return "Bool";
  if (type == UnitType()) return "Unit";
  if (type == StringType()) return "String";
  if (type->Is(TypeKind::kBytes)) return "Bytes";
  return type->name == Std::kOption || type->name == Std::kResult ? "Adt"
                                                                  : "Handle";
}

// Such as `first(String,Int)Bytes`, from which the stub gets its prototype.
Symbol SubjectOf(const CCallNode& call, Type result) {
  std::string words = absl::StrJoin(
      call.arguments, ",", [](std::string* out, const TypedNode* argument) {
        *out += WordFor(argument->type);
      });
  return Symbol(
      absl::StrCat(call.symbol.str(), "(", words, ")", WordFor(result)));
}

}  // namespace

TypedNode* LowerCCall(Context& context, const TypedNode& node) {
  TypedBuilder& build = context.build;
  CCallNode call(node);
  Type c_value = StdType(Std::kCValue);
  TypedNodes arguments;
  for (TypedNode* argument : call.arguments)
    arguments.push_back(
        IsScalar(argument->type)
            ? argument
            : build.Call(Std::kToC, c_value, {argument}, {{argument->type}}));
  Type result = node.type;
  TypedNode* stub =
      build.Node(TypedKind::kExtern, IsScalar(result) ? result : c_value,
                 arguments, 0, SubjectOf(call, result));
  // A stub that gives `Unit` is `void` in C.
  if (result == UnitType()) return build.Block({stub}, build.Unit());
  return IsScalar(result) ? stub
                          : build.Call(Std::kFromC, result, {stub}, {{result}});
}

}  // namespace dawn::desugar
