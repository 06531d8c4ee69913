#include "ir-schema/core/core.h"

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

Layout LayoutOfJava(const std::string& type) {
  if (type[0] == 'L' || type[0] == '[') return Layout::kRef;
  if (type == "D" || type == "F") return Layout::kFloat;
  return type == "Z" || type == "V" ? Layout::kByte : Layout::kInt;
}

int ShapeData::WordCount() const {
  int bytes = std::count(fields.begin(), fields.end(), Layout::kByte);
  return static_cast<int>(fields.size()) - bytes + (bytes + 7) / 8;
}

Shape Intern(ShapeData data) {
  static auto* const table = new absl::node_hash_set<ShapeData>;
  return &*table->insert(std::move(data)).first;
}

Constant Intern(ConstantData data) {
  static auto* const table = new absl::node_hash_set<ConstantData>;
  data.has_code = data.kind == ConstantKind::kCode;
  data.depth = 0;
  for (Constant element : data.elements) {
    data.has_code |= element->has_code;
    data.depth = std::max(data.depth, element->depth + 1);
  }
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

int Function::InstructionCount() const {
  size_t count = 0;
  for (const Block& block : blocks) count += block.instructions.size();
  return static_cast<int>(count);
}

absl::string_view SourceName(const Function& function) {
  absl::string_view name = function.name.str();
  name.remove_prefix(name.find('.') + 1);
  name = name.substr(0, name.find_first_of("$<", 1));
  return name.substr(name.rfind('.') + 1);
}

Function& CoreModule::Add(Function function) {
  indexes_.emplace(function.name, functions_.size());
  return functions_.emplace_back(std::move(function));
}

int CoreModule::IndexOf(Symbol name) const {
  auto found = indexes_.find(name);
  return found == indexes_.end() ? -1 : found->second;
}

const Function* CoreModule::Find(Symbol name) const {
  int index = IndexOf(name);
  return index < 0 ? nullptr : &functions_[index];
}

const Function* CoreModule::FindMain() const {
  for (const Function& function : functions_) {
    if (function.role == Role::kMain) return &function;
  }
  return nullptr;
}

}  // namespace dawn
