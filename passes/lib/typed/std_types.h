// The types of std that the compiler builds and recognises.
#pragma once

#include "ir-schema/std_table.h"
#include "ir-schema/typed/type.h"

namespace dawn {

inline Type StdType(Std type, TypeSpan arguments = {}) {
  return NamedType(NameOf(type), arguments);
}

inline Type ListType(Type element) { return StdType(Std::kList, {element}); }
inline bool IsList(Type type) { return type->name == Std::kList; }

}  // namespace dawn
