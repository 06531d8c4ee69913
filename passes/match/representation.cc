#include "passes/match/representation.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace dawn {
namespace {

// As many as a byte can tell apart.
constexpr size_t kMostVariants = 256;

// A dictionary or a handler is a tuple of `Any`, and is passed as one too.
bool IsTable(Type tuple) {
  return std::ranges::count(tuple->arguments, AnyType()) ==
         std::ssize(tuple->arguments);
}

}  // namespace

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
    case TypeKind::kTuple:
      break;
    default:
      return Layout::kRef;
  }
  if (auto known = layouts_.find(type); known != layouts_.end())
    return known->second;
  Layout layout = Layout::kRef;
  if (type->Is(TypeKind::kTuple)) {
    if (!IsTable(type)) layout = ValueOrReference({LayoutsOf(type->arguments)});
  } else if (Type target = declarations_.TargetOf(type)) {
    layout = LayoutOf(target);
  } else {
    layout = DeclaredLayout(type->name);
    if (IsValue(layout))
      layout = Instantiate(layout, LayoutsOf(type->arguments));
  }
  return layouts_[type] = layout;
}

Layout Representation::DeclaredLayout(Symbol name) {
  if (auto known = declared_.find(name); known != declared_.end())
    return known->second;
  const std::vector<Constructor>& constructors =
      declarations_.GetType(name).constructors;
  auto is_bare = [](const Constructor& one) { return one.fields.empty(); };
  if (constructors.size() > kMostVariants || IsAlwaysObject(name) ||
      recursion_.MayHoldItself(name))
    return declared_[name] = Layout::kRef;
  if (std::ranges::all_of(constructors, is_bare))
    return declared_[name] = Layout::kByte;
  // No type arguments could make it small enough.
  if (constructors[0].fields.size() > FieldTree::kMostFlatFields)
    return declared_[name] = Layout::kRef;
  std::vector<Layouts> variants;
  for (const Constructor& constructor : constructors)
    variants.push_back(LayoutsOf(TypesOf(constructor.fields)));
  Layout layout = ValueOrReference(std::move(variants));
  // Each generic declaration could otherwise double the depth of the last.
  if (IsValue(layout) && ValueLayoutOf(layout).depth > kMaxValueDepth)
    layout = Layout::kRef;
  return declared_[name] = layout;
}

Layouts Representation::LayoutsOf(TypeSpan types) {
  Layouts layouts;
  for (Type type : types) layouts.push_back(LayoutOf(type));
  return layouts;
}

const FieldTree& Representation::FieldsOf(Type type, int tag) {
  if (auto known = fields_.find({type, tag}); known != fields_.end())
    return known->second;
  Symbol name =
      type->Is(TypeKind::kTuple)
          ? Symbol("tuple")
          : declarations_.GetType(type->name).constructors.at(tag).name;
  Shape flat = Intern(
      ShapeData{name, tag, LayoutsOf(declarations_.FieldsOf(type, tag)),
                declarations_.ConstructorCount(type) == 1, LayoutOf(type)});
  // Only a record has a way to replace a field.
  bool may_nest = flat->is_only && !type->Is(TypeKind::kTuple);
  return fields_.try_emplace({type, tag}, flat, may_nest).first->second;
}

}  // namespace dawn
