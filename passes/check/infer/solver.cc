#include "passes/check/infer/solver.h"

#include <algorithm>
#include <span>

#include "absl/functional/function_ref.h"
#include "ir-schema/syntax/edition.h"

namespace dawn::check {
namespace {

Type Resolved(const Solver& solver, Type type, WalkMemo<Type, Type>& memo) {
  type = solver.Head(type);
  if (!type->has_unknown || type->Is(TypeKind::kUnknown)) return type;
  return memo.Get(type, [&] {
    return MapParts(
        type, [&](Type part) { return Resolved(solver, part, memo); },
        [&](const Row& row) { return solver.Resolve(row); });
  });
}

// Whether `test` holds for a part of `type` that is still unknown.
bool AnyUnknown(const Solver& solver, Type type, WalkMemo<Type, bool>& memo,
                absl::FunctionRef<bool(Type)> test) {
  type = solver.Head(type);
  if (type->Is(TypeKind::kUnknown)) return test(type);
  return type->has_unknown && memo.Get(type, [&] {
    return std::any_of(
        type->arguments.begin(), type->arguments.end(),
        [&](Type part) { return AnyUnknown(solver, part, memo, test); });
  });
}

}  // namespace

Type Solver::NewType(Origin origin) {
  // Every body numbers its unknowns from 0, and so can use the same types.
  static auto* const numbered = new std::vector<Type>;
  if (numbered->size() == types_.size())
    numbered->push_back(
        Intern({.kind = TypeKind::kUnknown, .index = unknown_count()}));
  types_.push_back({nullptr, origin});
  return (*numbered)[types_.size() - 1];
}

Row Solver::NewRow() {
  rows_.emplace_back();
  return {.unknowns = {static_cast<int>(rows_.size()) - 1}};
}

void Solver::Close(const Row& row) {
  for (int index : row.unknowns) rows_[index].is_open = false;
}

void Solver::DefaultToNever(Type type) {
  type = Head(type);
  if (type->Is(TypeKind::kUnknown))
    types_[type->index].defaults_to_never = true;
}

Type Solver::ResolveUnknowns(Type type) const {
  type = Head(type);
  if (!type->has_unknown) return type;
  WalkMemo<Type, Type> memo;
  return Resolved(*this, type, memo);
}

Row Solver::ResolveUnknowns(const Row& row) const {
  // Unknown rows may hold each other, so add their values until no new one
  // comes.
  Row all = row;
  for (size_t seen = 0; seen != all.unknowns.size();) {
    Atoms<int> unknowns = all.unknowns;
    seen = unknowns.size();
    for (int index : unknowns) all.Add(rows_[index].value);
  }
  all.unknowns.RemoveIf([&](int index) { return !rows_[index].is_open; });
  return all;
}

void Solver::Hint(Type result, Type expected) {
  // An expected Never says that nothing is returned, not what a T is.
  if (expected != nullptr && result->has_unknown &&
      Head(expected) != NeverType())
    Attempt(result, expected, {.rows = Rows::kIgnored});
}

bool Solver::Attempt(Type actual, Type expected, Mode mode) {
  bound_types_.clear();
  old_rows_.clear();
  related_ = {};
  if (Relate(actual, expected, mode)) return true;
  // A failed attempt leaves no trace.
  for (int index : bound_types_) types_[index].value = nullptr;
  for (auto old = old_rows_.rbegin(); old != old_rows_.rend(); ++old)
    rows_[old->first] = old->second;
  return false;
}

bool Solver::Relate(Type actual, Type expected, Mode mode) {
  actual = Head(actual);
  expected = Head(expected);
  if (actual == expected) return true;
  // An error fits all, and settles the unknowns that it meets.
  if (actual->Is(TypeKind::kError) || expected->Is(TypeKind::kError)) {
    BindToError(actual);
    BindToError(expected);
    return true;
  }
  // The younger of two unknowns follows the older, which outlives it.
  if (actual->Is(TypeKind::kUnknown) &&
      (!expected->Is(TypeKind::kUnknown) || actual->index > expected->index))
    return Bind(actual, expected);
  if (expected->Is(TypeKind::kUnknown)) return Bind(expected, actual);
  // Equal heads leave the parts. A type shares its parts, so each pair is
  // related once.
  if (actual->kind == expected->kind && actual->name == expected->name &&
      actual->index == expected->index)
    return related_.Get({actual, expected, mode.rows},
                        [&] { return RelateParts(actual, expected, mode); });
  if (!mode.sees_through) return false;
  // One may be an opaque type over the other, so try that before unwrapping
  // both.
  for (Type inner = SeeThrough(expected); inner != nullptr;
       inner = SeeThrough(inner)) {
    if (inner->Is(TypeKind::kNamed) && inner->name == actual->name)
      return Relate(actual, inner, mode);
  }
  if (Type target = SeeThrough(actual)) return Relate(target, expected, mode);
  Type target = SeeThrough(expected);
  return target != nullptr && Relate(actual, target, mode);
}

bool Solver::RelateParts(Type actual, Type expected, Mode mode) {
  if (actual->arguments.size() != expected->arguments.size()) return false;
  for (size_t i = 0; i < actual->arguments.size(); ++i) {
    if (!RelateArguments(actual, expected, i, mode)) return false;
  }
  return !actual->Is(TypeKind::kFunction) || mode.rows == Rows::kIgnored ||
         RelateRows(actual->row, expected->row, mode.rows);
}

// What a type gives out may become wider, and what it takes narrower.
bool Solver::RelateArguments(Type actual, Type expected, size_t index,
                             Mode mode) {
  Type a = Head(actual->arguments[index]);
  Type b = Head(expected->arguments[index]);
  if (actual->Is(TypeKind::kFunction))
    return index < actual->parameters().size() ? Relate(b, a, mode)
                                               : Relate(a, b, mode);
  if (a == b || mode.rows != Rows::kCompared) return Relate(a, b, mode);
  Variance variance = variances_.Of(actual, index);
  if (!variance.takes) return Relate(a, b, mode);
  // An open row first becomes the argument's, or it would be closed as pure.
  Mode forward = mode;
  if (!variance.holds && !variance.gives) forward.rows = Rows::kLearned;
  return Relate(a, b, forward) && Relate(b, a, mode);
}

bool Solver::RelateRows(const Row& actual, const Row& slot, Rows rows) {
  Row room = Resolve(slot);
  Row missing = Resolve(actual).Without(room);
  auto change = [&](int index) -> UnknownRow& {
    return rows_[old_rows_.emplace_back(index, rows_[index]).first];
  };
  // An open slot grows to take in what is missing.
  if (!room.unknowns.empty()) {
    change(room.unknowns[0]).value.Add(missing);
    return true;
  }
  if (rows == Rows::kLearned) return true;
  // A row that fits now must not outgrow the slot later.
  for (int index : missing.unknowns) change(index).is_open = false;
  missing.unknowns = {};
  if (room.io && Has(source_.edition, Feature::kIoCoversVariables))
    missing.parameters.RemoveIf(
        [&](int index) { return !generics_.effects[index].is_associated(); });
  return missing.empty();
}

bool Solver::Bind(Type unknown, Type value) {
  if (Occurs(unknown, value)) return false;
  if (types_[unknown->index].defaults_to_never) DefaultToNever(value);
  types_[unknown->index].value = value;
  bound_types_.push_back(unknown->index);
  return true;
}

void Solver::BindToError(Type type) {
  WalkMemo<Type, bool> memo;
  AnyUnknown(*this, type, memo, [this](Type unknown) {
    Bind(unknown, ErrorType());
    return false;
  });
}

bool Solver::Occurs(Type unknown, Type type) const {
  if (!type->has_unknown) return false;
  WalkMemo<Type, bool> memo;
  return AnyUnknown(*this, type, memo,
                    [&](Type other) { return other == unknown; });
}

Type Solver::SeeThrough(Type type) const {
  Type target = declarations_.TargetOf(type);
  return target != nullptr && ModuleOf(type->name) == source_.module
             ? Head(target)
             : nullptr;
}

std::vector<Solver::Origin> Solver::Settle(int first) {
  std::vector<Origin> origins;
  for (UnknownType& unknown : std::span(types_).subspan(first)) {
    if (unknown.value != nullptr) continue;
    unknown.value = unknown.defaults_to_never ? NeverType() : ErrorType();
    if (!unknown.defaults_to_never) origins.push_back(unknown.origin);
  }
  return origins;
}

}  // namespace dawn::check
