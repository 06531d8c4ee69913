#include "ir-schema/core/constant.h"

#include <algorithm>

#include "absl/container/node_hash_set.h"

namespace dawn {

Constant Intern(ConstantData data) {
  static auto* const table = new absl::node_hash_set<ConstantData>;
  data.has_code = data.kind == ConstantKind::kCode;
  data.depth = 0;
  size_t size = sizeof data.bits + data.text.str().size();
  for (Constant element : data.elements) {
    size += element->size;
    data.has_code |= element->has_code;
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
  // Generic code may give a shape whose fields are still type parameters.
  ShapeData concrete = *shape;
  for (int i = 0; i < fields.size(); ++i)
    concrete.fields[i] = fields[i]->layout;
  return Intern(ConstantData{.kind = ConstantKind::kObject,
                             .shape = Intern(std::move(concrete)),
                             .elements = std::move(fields)});
}

Constant ArrayConstant(std::vector<Constant> elements) {
  return Intern(ConstantData{.kind = ConstantKind::kArray,
                             .elements = std::move(elements)});
}

Constant FillerConstant(Layout layout) {
  if (layout != Layout::kRef) return ScalarConstant(layout, 0);
  return ObjectConstant(Intern(ShapeData{.name = Symbol("filler")}), {});
}

}  // namespace dawn
