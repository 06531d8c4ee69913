#include "passes/check/foreign/c_types.h"

#include "ir-schema/std_table.h"

namespace dawn::check {

bool Crosses(Type type) {
  if (type->name == Std::kResult &&
      type->arguments[1]->name != Std::kForeignError)
    return false;
  if (type->name == Std::kOption || type->name == Std::kResult)
    return Crosses(type->arguments[0]);
  return type == IntType() || type == FloatType() || type == BoolType() ||
         type == UnitType() || type == StringType() ||
         type->Is(TypeKind::kBytes) || type->has_error;
}

}  // namespace dawn::check
