// All that Core knows of types: the layouts of values, and shapes of objects.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "ir-schema/base/symbol.h"
#include "ir-schema/primitives.h"

namespace dawn {

// How a value is held. Below `kFirstValue` the numbers are those of core.proto.
// From there on they are interned, so equal layouts are the same number.
enum class Layout : uint32_t {
  kRef,
  kInt,
  kFloat,
  kByte,
  kCode,
  kFirstParameter,
  kFirstValue = 1 << 14
};
using Layouts = absl::InlinedVector<Layout, 4>;

// A tuple, a record or a sum that is held as its parts, and is no object.
inline bool IsValue(Layout layout) { return layout >= Layout::kFirstValue; }
// Whether CONSTRUCT makes it, and FIELD and TAG read it.
inline bool IsObject(Layout layout) {
  return layout == Layout::kRef || IsValue(layout);
}

struct ValueLayout {
  // The fields of each constructor.
  std::vector<Layouts> variants;
  // The basic layouts that hold it. Those of a sum are its tag, an integer, and
  // then slots that its variants share. Empty while it has type parameters.
  Layouts parts;
  // One more than that of its deepest field.
  int depth = 0;
  // One more than the highest type parameter in it.
  int parameter_count = 0;
  // Unlike its number, this is the same in every program.
  uint64_t digest = 0;
};

// Past these a value is an object, so there are only so many layouts.
inline constexpr int kMaxValueDepth = 4;
inline constexpr int kMaxValueReferences = 4;
inline constexpr int kMaxValueParts = 8;
// Of a product without references, which is cheap to copy.
inline constexpr int kMaxScalarParts = 16;

// `kRef` if it is past the limits. With a type parameter in it, that is decided
// when it is instantiated.
Layout ValueOrReference(std::vector<Layouts> variants);
const ValueLayout& ValueLayoutOf(Layout value);
// A basic layout is its own one part.
Layouts PartsOf(Layout layout);
// The layout as `flatten` leaves it: a row of its parts, or its only part.
Layout Flattened(Layout layout);
// Whether it is a product of two or more basic layouts.
bool IsRow(Layout layout);
// For keys and names, which must not depend on the order of interning.
uint64_t DigestOf(Layout layout);

inline Layout ParameterLayout(int index) {
  return static_cast<Layout>(static_cast<int>(Layout::kFirstParameter) + index);
}
// Negative unless `layout` is a type parameter's.
inline int ParameterIndex(Layout layout) {
  return IsValue(layout) ? -1
                         : static_cast<int>(layout) -
                               static_cast<int>(Layout::kFirstParameter);
}
// How many type arguments it takes to instantiate it.
int ParameterCount(Layout layout);
Layout Instantiate(Layout layout, const Layouts& arguments);
// The layout of a primitive's parameter or result.
Layout LayoutOf(PrimitiveType type, const Layouts& arguments);
// Whether its type argument may be a row: it is of arrays, and gives no
// element.
bool TakesRows(Primitive primitive);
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
    return H::combine(std::move(state), shape.name, shape.tag, shape.fields,
                      shape.layout);
  }

  Symbol name;
  int tag = 0;
  Layouts fields;
  bool is_only = false;
  // Of what it constructs: a reference, or the value of which it is a variant.
  Layout layout = Layout::kRef;
};
// Shapes and constants are interned, so equal ones are the same pointer.
using Shape = const ShapeData*;
Shape Intern(ShapeData data);
// Whether the two lay out memory alike and have the same tag.
inline bool Interchangeable(Shape a, Shape b) {
  return a->tag == b->tag && a->fields == b->fields && a->layout == b->layout;
}
// Whether it is one of those that its layout allows. Any suits a reference.
bool IsVariant(Shape shape);
// The shape of an element in an array of rows.
Shape ShapeOfRow(Layout row);

}  // namespace dawn
