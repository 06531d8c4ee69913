#include "passes/check/foreign/c_types.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir-schema/std_table.h"
#include "ir-schema/typed/typed.h"

namespace dawn::check {
namespace {

// Each of these words is one type in C.
const char* WordFor(Type type) {
  if (type == IntType()) return "Int";
  if (type == FloatType()) return "Float";
  if (type == BoolType()) return "Bool";
  if (type == UnitType()) return "Unit";
  if (type == StringType()) return "String";
  return type->Is(TypeKind::kBytes) ? "Bytes" : "Adt";
}

}  // namespace

bool IsScalar(Type type) {
  return type == IntType() || type == FloatType() || type == BoolType() ||
         type == UnitType();
}

bool Crosses(Type type) {
  if (type->name == Std::kResult &&
      type->arguments[1]->name != Std::kForeignError)
    return false;
  if (type->name == Std::kOption || type->name == Std::kResult)
    return Crosses(type->arguments[0]);
  return IsScalar(type) || type == StringType() || type->Is(TypeKind::kBytes) ||
         type->has_error;
}

Symbol SubjectOf(Symbol symbol, const TypedNodes& parameters, Type result) {
  std::string words = absl::StrJoin(
      parameters, ",", [](std::string* out, const TypedNode* parameter) {
        *out += WordFor(parameter->type);
      });
  return Symbol(absl::StrCat(symbol.str(), "(", words, ")", WordFor(result)));
}

}  // namespace dawn::check
