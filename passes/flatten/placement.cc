#include "passes/flatten/placement.h"

#include <utility>

namespace dawn {
namespace {

// The fields' parts follow each other.
Placement PlaceInOrder(Shape shape) {
  Placement placement;
  for (Layout field : shape->fields) {
    std::vector<int>& places = placement.places.emplace_back();
    for (Layout part : PartsOf(field)) {
      places.push_back(static_cast<int>(placement.parts.size()));
      placement.parts.push_back(part);
    }
  }
  return placement;
}

// Each part takes the first free slot of its layout, after the tag.
Placement PlaceInSlots(Shape variant) {
  Placement placement{.parts = PartsOf(variant->layout), .has_tag = true};
  std::vector<bool> is_taken(placement.parts.size());
  for (Layout field : variant->fields) {
    std::vector<int>& places = placement.places.emplace_back();
    for (Layout part : PartsOf(field)) {
      int slot = 1;
      while (is_taken[slot] || placement.parts[slot] != part) ++slot;
      is_taken[slot] = true;
      places.push_back(slot);
    }
  }
  return placement;
}

}  // namespace

const Placement& Placements::Of(Shape shape) {
  auto [entry, is_new] = placements_.try_emplace(shape);
  Placement& placement = entry->second;
  if (!is_new) return placement;
  bool is_value = IsValue(shape->layout);
  placement = is_value && ValueLayoutOf(shape->layout).variants.size() > 1
                  ? PlaceInSlots(shape)
                  : PlaceInOrder(shape);
  if (!is_value)
    placement.object = Intern(
        ShapeData{shape->name, shape->tag, placement.parts, shape->is_only});
  return placement;
}

std::vector<Constant> Placements::PartsOfConstant(Constant constant) {
  return IsValue(constant->layout) ? FieldsOf(constant)
                                   : std::vector{Flat(constant)};
}

std::vector<Constant> Placements::FieldsOf(Constant object) {
  const Placement& placement = Of(object->shape);
  std::vector<Constant> parts(placement.parts.size());
  if (placement.has_tag) parts[0] = IntConstant(object->shape->tag);
  for (size_t field = 0; field < object->elements.size(); ++field) {
    std::vector<Constant> own = PartsOfConstant(object->elements[field]);
    for (size_t i = 0; i < own.size(); ++i)
      parts[placement.places[field][i]] = own[i];
  }
  return parts;
}

std::vector<Constant> Placements::FilledFieldsOf(Constant object) {
  std::vector<Constant> parts = FieldsOf(object);
  for (size_t i = 0; i < parts.size(); ++i) {
    if (parts[i] == nullptr)
      parts[i] = FillerConstant(Of(object->shape).parts[i]);
  }
  return parts;
}

Constant Placements::ElementFor(Constant element) {
  if (!IsValue(element->layout)) return Flat(element);
  std::vector<Constant> parts = FilledFieldsOf(element);
  if (parts.size() == 1) return parts[0];
  return ObjectConstant(ShapeOfRow(Flattened(element->layout)),
                        std::move(parts));
}

Constant Placements::Flat(Constant constant) {
  if (!constant->has_value) return constant;
  if (auto found = constants_.find(constant); found != constants_.end())
    return found->second;
  Constant flat = nullptr;
  if (constant->shape != nullptr) {
    flat = ObjectConstant(Of(constant->shape).object, FilledFieldsOf(constant));
  } else {
    std::vector<Constant> elements;
    for (Constant element : constant->elements)
      elements.push_back(ElementFor(element));
    flat = ArrayConstant(std::move(elements));
  }
  return constants_[constant] = flat;
}

}  // namespace dawn
