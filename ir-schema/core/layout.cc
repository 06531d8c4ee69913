#include "ir-schema/core/layout.h"

#include <algorithm>

#include "absl/container/node_hash_set.h"

namespace dawn {

Layout LayoutOf(PrimitiveType type, const Layouts& arguments) {
  switch (type) {
    case PrimitiveType::kInt:
      return Layout::kInt;
    case PrimitiveType::kFloat:
      return Layout::kFloat;
    case PrimitiveType::kBool:
    case PrimitiveType::kUnit:
    case PrimitiveType::kNever:
      return Layout::kByte;
    case PrimitiveType::kElement:
      return arguments[0];
    default:
      return Layout::kRef;
  }
}

bool TakesRows(Primitive primitive) {
  const PrimitiveInfo& info = InfoOf(primitive);
  return info.result != PrimitiveType::kElement &&
         (info.result == PrimitiveType::kArray ||
          (!info.parameters.empty() &&
           info.parameters[0].type == PrimitiveType::kArray));
}

Layout LayoutOfJava(const std::string& type) {
  if (type[0] == 'L' || type[0] == '[') return Layout::kRef;
  if (type == "D" || type == "F") return Layout::kFloat;
  return type == "Z" || type == "V" ? Layout::kByte : Layout::kInt;
}

int ShapeData::WordCount() const {
  int bytes = std::count(fields.begin(), fields.end(), Layout::kByte);
  return static_cast<int>(fields.size()) - bytes + (bytes + 7) / 8;
}

bool IsVariant(Shape shape) {
  if (!IsValue(shape->layout)) return shape->layout == Layout::kRef;
  const std::vector<Layouts>& variants = ValueLayoutOf(shape->layout).variants;
  return shape->tag >= 0 && shape->tag < std::ssize(variants) &&
         variants[shape->tag] == shape->fields;
}

Shape ShapeOfRow(Layout row) {
  return Intern(ShapeData{Symbol("row"), 0, PartsOf(row), true, row});
}

Shape Intern(ShapeData data) {
  static auto* const table = new absl::node_hash_set<ShapeData>;
  return &*table->insert(std::move(data)).first;
}

}  // namespace dawn
