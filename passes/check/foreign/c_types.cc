#include "passes/check/foreign/c_types.h"

#include "ir-schema/std_table.h"

namespace dawn::check {
namespace {

// It is the one other type that std can turn into a value for C.
bool IsHandle(const Declarations& declarations, Type type) {
  return type->Is(TypeKind::kNamed) && type->name != Std::kForeignError &&
         declarations.FindImpl(
             declarations.GetFunction(NameOf(Std::kToC)).owner, type) !=
             nullptr;
}

}  // namespace

bool Crosses(const Declarations& declarations, Type type) {
  if (type->name == Std::kResult &&
      type->arguments[1]->name != Std::kForeignError)
    return false;
  if (type->name == Std::kOption || type->name == Std::kResult)
    return Crosses(declarations, type->arguments[0]);
  return type == IntType() || type == FloatType() || type == BoolType() ||
         type == UnitType() || type == StringType() ||
         type->Is(TypeKind::kBytes) || type->has_error ||
         IsHandle(declarations, type);
}

}  // namespace dawn::check
