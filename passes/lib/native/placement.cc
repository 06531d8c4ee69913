#include "passes/lib/native/placement.h"

#include <algorithm>

#include "runtime-c/dawn.h"

namespace dawn {
namespace {

static_assert(sizeof(dawn_word) == kWordBytes);
static_assert(
    kMaxScalarParts <= 16 && kMaxValueParts < 16,
    "a header has four bits for a row's words, and for its references");

// Places the fields of one layout from `end` on, and moves that past them.
void Place(Layout layout, const Layouts& fields, std::vector<int>& offsets,
           int& end) {
  for (size_t i = 0; i < fields.size(); ++i) {
    if (fields[i] != layout) continue;
    offsets[i] = end;
    end += layout == Layout::kByte ? 1 : kWordBytes;
  }
}

int CountOf(Layout layout, const Layouts& fields) {
  return static_cast<int>(std::ranges::count(fields, layout));
}

int WordsFor(int bytes) { return (bytes + kWordBytes - 1) / kWordBytes; }

}  // namespace

ObjectPlacement::ObjectPlacement(Shape shape)
    : offsets(shape->fields.size()),
      tag(shape->is_closure() ? DAWN_TAG_CLOSURE : shape->tag),
      reference_count(CountOf(Layout::kRef, shape->fields)) {
  int end = 0;
  Place(Layout::kCode, shape->fields, offsets, end);
  references = std::min<int>(reference_count, DAWN_MANY);
  if (references == DAWN_MANY) {
    count_offset = end;
    end += kWordBytes;
  }
  for (Layout layout :
       {Layout::kRef, Layout::kInt, Layout::kFloat, Layout::kByte})
    Place(layout, shape->fields, offsets, end);
  words = std::max(1, WordsFor(end));
}

Layout LayoutOfElements(Constant sequence) {
  if (sequence->elements.empty()) return Layout::kByte;
  Constant first = sequence->elements[0];
  return first->kind == ConstantKind::kObject ? first->shape->layout
                                              : first->layout;
}

ElementPlacement::ElementPlacement(Layout element)
    : parts(PartsOf(element)), offsets(parts.size()) {
  for (Layout layout : {Layout::kRef, Layout::kCode, Layout::kInt,
                        Layout::kFloat, Layout::kByte})
    Place(layout, parts, offsets, stride);
  if (CountOf(Layout::kByte, parts) < parts.size())
    stride = WordsFor(stride) * kWordBytes;
  int references = CountOf(Layout::kRef, parts);
  if (element == Layout::kRef) {
    kind = DAWN_KIND_REFERENCE;
  } else {
    kind = stride << 8;
    if (references > 0) kind |= (WordsFor(stride) - 1) << 4 | references;
  }
}

}  // namespace dawn
