#include "passes/lib/typed/java_types.h"

#include "ir-schema/java/java.h"

namespace dawn {

Type DawnTypeOf(const std::string& java_type) {
  if (java_type == kJavaString) return StringType();
  if (java_type == "[B") return BasicType(TypeKind::kBytes);
  if (IsJavaReference(java_type))
    return Intern({.kind = TypeKind::kJava, .name = Symbol(java_type)});
  switch (java_type[0]) {
    case 'C':
      return nullptr;
    case 'V':
      return UnitType();
    case 'Z':
      return BoolType();
    case 'D':
    case 'F':
      return FloatType();
    default:
      return IntType();
  }
}

}  // namespace dawn
