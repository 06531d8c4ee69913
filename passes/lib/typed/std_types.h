// The types of std that the compiler builds and recognises.
#pragma once

#include <utility>
#include <vector>

#include "ir-schema/std_table.h"
#include "ir-schema/typed/type.h"

namespace dawn {

inline Type StdType(Std type, std::vector<Type> arguments = {}) {
  return NamedType(NameOf(type), std::move(arguments));
}

inline Type ListType(Type element) { return StdType(Std::kList, {element}); }
inline bool IsList(Type type) { return type->name == Std::kList; }

}  // namespace dawn
