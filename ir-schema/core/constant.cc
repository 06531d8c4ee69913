#include "ir-schema/core/constant.h"

#include <algorithm>

#include "absl/container/node_hash_set.h"

namespace dawn {

Constant Intern(ConstantData data) {
  static auto* const table = new absl::node_hash_set<ConstantData>;
  data.has_code = data.kind == ConstantKind::kCode;
  data.has_value = IsValue(data.layout);
  data.depth = 0;
  size_t size = sizeof data.bits + data.text.str().size();
  for (Constant element : data.elements) {
    size += element->size;
    data.has_code |= element->has_code;
    data.has_value |= element->has_value;
    data.depth = std::max(data.depth, element->depth + 1);
  }
  data.size = static_cast<int>(std::min<size_t>(size, kLargeConstant));
  return &*table->insert(std::move(data)).first;
}

Constant ScalarConstant(Layout layout, int64_t bits) {
  return Intern(ConstantData{.layout = layout, .bits = bits});
}

Constant TextConstant(Symbol text) {
  return Intern(ConstantData{.kind = ConstantKind::kText, .text = text});
}

Constant CodeConstant(Symbol function) {
  return Intern(ConstantData{
      .kind = ConstantKind::kCode, .layout = Layout::kCode, .text = function});
}

Constant ObjectConstant(Shape shape, std::vector<Constant> fields) {
  return Intern(ConstantData{.kind = ConstantKind::kObject,
                             .layout = shape->layout,
                             .shape = shape,
                             .elements = std::move(fields)});
}

Constant ArrayConstant(std::vector<Constant> elements) {
  return Intern(ConstantData{.kind = ConstantKind::kArray,
                             .elements = std::move(elements)});
}

Constant FillerConstant(Layout layout) {
  if (IsValue(layout)) {
    ShapeData first{.name = Symbol("filler"),
                    .fields = ValueLayoutOf(layout).variants[0],
                    .layout = layout};
    std::vector<Constant> fields;
    for (Layout field : first.fields) fields.push_back(FillerConstant(field));
    return ObjectConstant(Intern(std::move(first)), std::move(fields));
  }
  if (layout != Layout::kRef) return ScalarConstant(layout, 0);
  return ObjectConstant(Intern(ShapeData{.name = Symbol("filler")}), {});
}

}  // namespace dawn
