#include "passes/match/representation.h"

#include <algorithm>

namespace dawn {

Layout Representation::LayoutOf(Type type) {
  switch (type->kind) {
    case TypeKind::kInt:
      return Layout::kInt;
    case TypeKind::kFloat:
      return Layout::kFloat;
    case TypeKind::kBool:
    case TypeKind::kUnit:
    case TypeKind::kNever:
      return Layout::kByte;
    case TypeKind::kParameter:
      return ParameterLayout(type->index);
    case TypeKind::kNamed:
      break;
    default:
      return Layout::kRef;
  }
  if (auto known = layouts_.find(type); known != layouts_.end())
    return known->second;
  Type target = declarations_.TargetOf(type);
  const std::vector<Constructor>& constructors =
      declarations_.GetType(type->name).constructors;
  bool fits_a_byte = constructors.size() <= 256 &&
                     std::all_of(constructors.begin(), constructors.end(),
                                 [](const Constructor& constructor) {
                                   return constructor.fields.empty();
                                 });
  Layout layout = fits_a_byte ? Layout::kByte : Layout::kRef;
  if (target != nullptr) layout = LayoutOf(target);
  return layouts_[type] = layout;
}

Layouts Representation::LayoutsOf(const std::vector<Type>& types) {
  Layouts layouts;
  for (Type type : types) layouts.push_back(LayoutOf(type));
  return layouts;
}

Shape Representation::ShapeOf(Type type, int tag) {
  Shape& shape = shapes_[{type, tag}];
  if (shape != nullptr) return shape;
  Symbol name =
      type->Is(TypeKind::kTuple)
          ? Symbol("tuple")
          : declarations_.GetType(type->name).constructors.at(tag).name;
  return shape = Intern(ShapeData{name, tag,
                                  LayoutsOf(declarations_.FieldsOf(type, tag)),
                                  declarations_.ConstructorCount(type) == 1});
}

}  // namespace dawn
