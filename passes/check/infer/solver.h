// The unknown types and rows of one body, and the fitting of types:
// unification, with subtyping on rows.
//
// Dawn infers locally: an unknown stands for one generic argument of one call,
// and must be known by the end of the `let` or body that the call is in.
#pragma once

#include <cstddef>
#include <tuple>
#include <utility>
#include <vector>

#include "ir-schema/base/walk_memo.h"
#include "ir-schema/syntax/syntax.h"
#include "ir-schema/typed/type.h"
#include "passes/lib/typed/declarations.h"
#include "passes/lib/typed/variance.h"

namespace dawn::check {

class Solver {
 public:
  // Where an unknown type came from, for the error if it stays unknown.
  struct Origin {
    Span span;
    const char* what;
    Symbol owner;
  };

  Solver(const Declarations& declarations, Variances& variances,
         const Source& source, const Generics& generics)
      : declarations_(declarations),
        variances_(variances),
        source_(source),
        generics_(generics) {
    constexpr size_t kUsualUnknowns = 32;
    types_.reserve(kUsualUnknowns);
  }

  Type NewType(Origin origin);
  // It starts empty and takes in whatever is fitted to it, until it is closed.
  Row NewRow();
  void Close(const Row& row);
  // The type becomes Never if nothing else settles it.
  void DefaultToNever(Type type);

  // Follows what is known: at the top only, or throughout.
  Type Head(Type type) const {
    while (type->Is(TypeKind::kUnknown) && types_[type->index].value != nullptr)
      type = types_[type->index].value;
    return type;
  }
  Type Resolve(Type type) const {
    return type->has_unknown ? ResolveUnknowns(type) : type;
  }
  Row Resolve(const Row& row) const {
    return row.unknowns.empty() ? row : ResolveUnknowns(row);
  }

  // Whether a value of `actual` may stand for `expected` (spec 2.7, 6.2, 6.6).
  // Learns nothing when it may not.
  bool Fits(Type actual, Type expected) {
    return actual == expected || Head(actual) == NeverType() ||
           Attempt(actual, expected, Mode());
  }
  // The same, but an opaque type is never its target.
  bool Matches(Type actual, Type expected) {
    return actual == expected ||
           Attempt(actual, expected, {.sees_through = false});
  }
  // Learns types, but no effects, from what the context expects of a result.
  void Hint(Type result, Type expected);

  int unknown_count() const { return static_cast<int>(types_.size()); }
  // Gives the origins of the types from number `first` on that are unknown, and
  // turns those into errors.
  std::vector<Origin> Settle(int first);

 private:
  struct UnknownType {
    Type value = nullptr;
    Origin origin;
    bool defaults_to_never = false;
  };

  struct UnknownRow {
    Row value;
    bool is_open = true;
  };

  // What is done with two rows. To learn is to fill an open row, and no more.
  enum class Rows { kIgnored, kLearned, kCompared };

  struct Mode {
    bool sees_through = true;
    Rows rows = Rows::kCompared;
  };

  Type ResolveUnknowns(Type type) const;
  Row ResolveUnknowns(const Row& row) const;
  bool Attempt(Type actual, Type expected, Mode mode);
  bool Relate(Type actual, Type expected, Mode mode);
  bool RelateParts(Type actual, Type expected, Mode mode);
  bool RelateArguments(Type actual, Type expected, size_t index, Mode mode);
  bool RelateRows(const Row& actual, const Row& slot, Rows rows);
  bool Bind(Type unknown, Type value);
  void BindToError(Type type);
  bool Occurs(Type unknown, Type type) const;
  // The target of an opaque type that this module declares, or null.
  Type SeeThrough(Type type) const;

  const Declarations& declarations_;
  Variances& variances_;
  const Source& source_;
  const Generics& generics_;
  std::vector<UnknownType> types_;
  std::vector<UnknownRow> rows_;
  // What the current attempt has changed, to undo if it fails.
  std::vector<int> bound_types_;
  std::vector<std::pair<int, UnknownRow>> old_rows_;
  WalkMemo<std::tuple<Type, Type, Rows>, bool> related_;
};

}  // namespace dawn::check
