// All that Core knows of types: the layouts of values, and shapes of objects.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "ir-schema/base/symbol.h"
#include "ir-schema/primitives.h"

namespace dawn {

// How a value is held. The numbers are those of core.proto.
enum class Layout : uint32_t {
  kRef,
  kInt,
  kFloat,
  kByte,
  kCode,
  kFirstParameter
};
using Layouts = absl::InlinedVector<Layout, 4>;

inline Layout ParameterLayout(int index) {
  return static_cast<Layout>(static_cast<int>(Layout::kFirstParameter) + index);
}
// Negative unless `layout` is a type parameter's.
inline int ParameterIndex(Layout layout) {
  return static_cast<int>(layout) - static_cast<int>(Layout::kFirstParameter);
}
inline Layout Instantiate(Layout layout, const Layouts& arguments) {
  int index = ParameterIndex(layout);
  return index < 0 ? layout : arguments[index];
}
// The layout of a primitive's parameter or result.
Layout LayoutOf(PrimitiveType type, const Layouts& arguments);
// The layout that stands for a Java type, given as its descriptor.
Layout LayoutOfJava(const std::string& type);
std::string Print(Layout layout);

struct ShapeData {
  bool is_closure() const {
    return !fields.empty() && fields[0] == Layout::kCode;
  }
  // Objects with the same count can share memory. Eight bytes make one word.
  int WordCount() const;

  bool operator==(const ShapeData&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, const ShapeData& shape) {
    return H::combine(std::move(state), shape.name, shape.tag, shape.fields);
  }

  Symbol name;
  int tag = 0;
  Layouts fields;
  bool is_only = false;
};
// Shapes and constants are interned, so equal ones are the same pointer.
using Shape = const ShapeData*;
Shape Intern(ShapeData data);
// Whether the two lay out memory alike and have the same tag.
inline bool Interchangeable(Shape a, Shape b) {
  return a->tag == b->tag && a->fields == b->fields;
}

}  // namespace dawn
