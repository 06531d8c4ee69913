// Where values lie in the objects and arrays of runtime-c.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir-schema/core/constant.h"

namespace dawn {

inline constexpr int kWordBytes = 8;

// A code label comes first, then the references, the other words, and the
// bytes.
struct ObjectPlacement {
  explicit ObjectPlacement(Shape shape);

  // For each field, in bytes from the end of the header.
  std::vector<int> offsets;
  int words = 0;
  // For the header.
  int tag = 0;
  int references = 0;
  // Set when the references are too many for the header: the offset of the word
  // that holds `reference_count`.
  std::optional<int> count_offset;
  int reference_count = 0;
};

// The parts of a row are in the order of an object's fields.
struct ElementPlacement {
  explicit ElementPlacement(Layout element);

  bool is_row() const { return parts.size() > 1; }

  Layouts parts;
  // In bytes. An element that is no row has its C type's size instead.
  std::vector<int> offsets;
  int stride = 0;
  // The runtime's `dawn_kind`.
  int kind = 0;
};

// A text and the empty array hold bytes.
Layout LayoutOfElements(Constant sequence);

}  // namespace dawn
