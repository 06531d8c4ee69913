#include "passes/match/field_tree.h"

#include <algorithm>
#include <utility>

namespace dawn {
namespace {

constexpr int kMostGroups = 16;
constexpr int kFieldsPerGroup = 8;

}  // namespace

FieldTree::FieldTree(Shape flat, bool may_nest) : shape_(flat) {
  auto count = static_cast<int>(flat->fields.size());
  if (!may_nest || count <= kMostFlatFields) return;
  while (group_size_ * kMostGroups < count) group_size_ *= kFieldsPerGroup;
  for (int first = 0; first < count; first += group_size_) {
    Layouts fields(flat->fields.begin() + first,
                   flat->fields.begin() + std::min(first + group_size_, count));
    groups_.emplace_back(
        Intern(ShapeData{Symbol("group"), 0, std::move(fields), true}), true);
  }
  ShapeData outer = *flat;
  outer.fields.assign(groups_.size(), Layout::kRef);
  shape_ = Intern(std::move(outer));
}

Var FieldTree::Construct(std::span<const Var> fields,
                         CoreBuilder& build) const {
  if (groups_.empty())
    return build.Construct(shape_, {fields.begin(), fields.end()});
  Vars groups;
  for (const FieldTree& group : groups_) {
    size_t size = std::min<size_t>(group_size_, fields.size());
    groups.push_back(group.Construct(fields.first(size), build));
    fields = fields.subspan(size);
  }
  return build.Construct(shape_, std::move(groups));
}

Var FieldTree::Read(Var object, int index, CoreBuilder& build) const {
  int place = index / group_size_;
  Var part = build.Field(shape_, object, place);
  return groups_.empty()
             ? part
             : groups_[place].Read(part, index % group_size_, build);
}

Var FieldTree::Replace(Var object, int index, absl::FunctionRef<Var()> value,
                       CoreBuilder& build) const {
  int place = index / group_size_;
  Vars parts;
  for (int i = 0; i < shape_->fields.size(); ++i)
    parts.push_back(i == place && groups_.empty()
                        ? kNoVar
                        : build.Field(shape_, object, i));
  parts[place] = groups_.empty()
                     ? value()
                     : groups_[place].Replace(parts[place], index % group_size_,
                                              value, build);
  return parts[place] == kNoVar ? kNoVar
                                : build.Construct(shape_, std::move(parts));
}

}  // namespace dawn
