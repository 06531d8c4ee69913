#include "passes/emit-x64/static_objects.h"

#include <algorithm>
#include <cstddef>

#include "passes/lib/native/placement.h"
#include "runtime-c/object.h"

namespace dawn {

Address StaticObjects::AddressOf(Constant constant) {
  if (auto found = offsets_.find(constant); found != offsets_.end())
    return Address::In(Section::kData, found->second);
  size_t offset = 0;
  if (constant->layout != Layout::kRef) {
    offset = file_.Reserve(Section::kData, kWordBytes);
    Store(offset, constant);
  } else if (constant->kind == ConstantKind::kObject) {
    offset = DefineObject(constant);
  } else {
    offset = DefineSequence(constant);
  }
  offsets_[constant] = offset;
  return Address::In(Section::kData, offset);
}

void StaticObjects::Store(size_t offset, Constant value) {
  if (value->kind == ConstantKind::kCode) {
    labels_.emplace_back(offset, value->text);
  } else if (value->layout == Layout::kRef) {
    file_.Point(Section::kData, offset, AddressOf(value));
  } else if (value->layout == Layout::kByte) {
    Write(offset, static_cast<uint8_t>(value->bits));
  } else {
    Write(offset, value->bits);
  }
}

// `size` leaves out the header.
size_t StaticObjects::Start(size_t size, int tag, int references) {
  size_t offset = file_.Reserve(Section::kData, sizeof(dawn_header) + size);
  Write(offset, dawn_header DAWN_STATIC(static_cast<uint16_t>(tag),
                                        static_cast<uint8_t>(references)));
  return offset;
}

size_t StaticObjects::DefineObject(Constant object) {
  ObjectPlacement placement(object->shape);
  size_t start = Start(size_t{kWordBytes} * placement.words, placement.tag,
                       placement.references);
  size_t fields = start + sizeof(dawn_header);
  if (placement.count_offset)
    Write(fields + *placement.count_offset, int64_t{placement.reference_count});
  for (size_t i = 0; i < placement.offsets.size(); ++i)
    Store(fields + placement.offsets[i], object->elements[i]);
  return start;
}

size_t StaticObjects::DefineSequence(Constant sequence) {
  const std::vector<Constant>& elements = sequence->elements;
  const std::string& text = sequence->text.str();
  ElementPlacement placement(LayoutOfElements(sequence));
  size_t length = elements.empty() ? text.size() : elements.size();
  size_t start = Start(sizeof(dawn_extent) + (length + 1) * placement.stride,
                       std::ranges::count(placement.parts, Layout::kRef) > 0
                           ? DAWN_TAG_REFERENCES
                           : DAWN_TAG_SCALARS,
                       0);
  size_t extent = start + sizeof(dawn_header);
  size_t next = extent + sizeof(dawn_extent);
  Write(extent + offsetof(dawn_extent, length), length);
  Write(extent + offsetof(dawn_extent, capacity), length);
  file_.Point(Section::kData, extent + offsetof(dawn_extent, first),
              Address::In(Section::kData, next));
  text.copy(&file_.BytesOf(Section::kData)[next], text.size());
  for (Constant element : elements) {
    for (size_t i = 0; i < placement.parts.size(); ++i)
      Store(next + placement.offsets[i],
            placement.is_row() ? element->elements[i] : element);
    next += placement.stride;
  }
  return start;
}

}  // namespace dawn
