// Types and effect rows. typed.proto documents them.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "ir-schema/base/symbol.h"
#include "ir-schema/enums.h"
#include "ir-schema/typed/atoms.h"

namespace dawn {

struct Row {
  static Row Io() { return {.io = true}; }
  static Row OfLabel(Symbol label) { return {.labels = {label}}; }
  static Row OfParameter(int index) { return {.parameters = {index}}; }

  bool empty() const {
    return !io && labels.empty() && parameters.empty() && unknowns.empty();
  }
  // Makes this the union of both.
  void Add(const Row& other) {
    io = io || other.io;
    labels.Add(other.labels);
    parameters.Add(other.parameters);
    unknowns.Add(other.unknowns);
  }
  // The atoms that `other` lacks.
  Row Without(const Row& other) const {
    return {io && !other.io, labels.Without(other.labels),
            parameters.Without(other.parameters),
            unknowns.Without(other.unknowns)};
  }

  bool operator==(const Row&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, const Row& row) {
    return H::combine(std::move(state), row.io, row.labels, row.parameters,
                      row.unknowns);
  }

  bool io = false;
  Atoms<Symbol> labels;
  Atoms<int> parameters;
  // Only inside `check`: rows that are being inferred.
  Atoms<int> unknowns;
};

struct TypeData;
// Types are interned, so equal types are the same pointer.
using Type = const TypeData*;
using Types = absl::InlinedVector<Type, 4>;
using TypeSpan = absl::Span<const Type>;
using Rows = absl::InlinedVector<Row, 1>;
using RowSpan = absl::Span<const Row>;

struct TypeData {
  bool Is(TypeKind other) const { return kind == other; }
  bool IsNamed(absl::string_view other) const {
    return kind == TypeKind::kNamed && name == other;
  }
  // Of a function type.
  TypeSpan parameters() const { return arguments.first(arguments.size() - 1); }
  Type result() const { return arguments.back(); }

  TypeKind kind = TypeKind::kError;
  Symbol name;
  int index = 0;
  // `Intern` makes a copy that lasts.
  TypeSpan arguments;
  Row row;
  // Whether the type or any part of it is of that sort. Set by `Intern`.
  bool has_error = false;
  bool has_unknown = false;
  bool has_parameter = false;
};

Type Intern(const TypeData& data);

// The kinds up to ANY, whose types need no look-up.
extern const std::array<TypeData, static_cast<int>(TypeKind::kAny) + 1>
    kBasicTypes;
inline Type BasicType(TypeKind kind) {
  return &kBasicTypes.at(static_cast<int>(kind));
}
inline Type ErrorType() { return BasicType(TypeKind::kError); }
inline Type IntType() { return BasicType(TypeKind::kInt); }
inline Type FloatType() { return BasicType(TypeKind::kFloat); }
inline Type BoolType() { return BasicType(TypeKind::kBool); }
inline Type UnitType() { return BasicType(TypeKind::kUnit); }
inline Type StringType() { return BasicType(TypeKind::kString); }
inline Type NeverType() { return BasicType(TypeKind::kNever); }
inline Type AnyType() { return BasicType(TypeKind::kAny); }
Type ArrayType(Type element);
Type NamedType(Symbol name, TypeSpan arguments = {});
Type TupleType(TypeSpan elements);
Type FunctionType(TypeSpan parameters, Type result, const Row& row = {});
Type ParameterType(int index);

// `type` with each argument passed through `map_type`, and its row through
// `map_row`.
Type MapParts(Type type, const auto& map_type, const auto& map_row) {
  Types arguments;
  for (Type argument : type->arguments) arguments.push_back(map_type(argument));
  return Intern({type->kind, type->name, type->index, arguments,
                 type->row.empty() ? Row() : map_row(type->row)});
}

// Replaces parameters by index. Those past the end of a list stay.
Type Substitute(Type type, TypeSpan types, RowSpan rows = {});
Row Substitute(const Row& row, RowSpan rows);

// The lists for that.
struct Substitution {
  Substitution() = default;
  // NOLINTNEXTLINE(google-explicit-constructor)
  Substitution(TypeSpan types, RowSpan rows = {})
      : types(types.begin(), types.end()), rows(rows.begin(), rows.end()) {}

  Type Apply(Type type) const {
    return type->has_parameter ? Substitute(type, types, rows) : type;
  }
  Row Apply(const Row& row) const {
    return row.parameters.empty() ? row : Substitute(row, rows);
  }

  Types types;
  Rows rows;
};

// A type or effect parameter.
struct Generic {
  // Whether a bound brought it, as with `C.Item`.
  bool is_associated() const { return !trait.empty(); }

  Symbol name;
  std::vector<Symbol> bounds;
  Symbol trait;
  int subject = 0;
  int member = 0;
};

struct Generics {
  // Maps each parameter to itself.
  Substitution Identity() const;

  std::vector<Generic> types;
  std::vector<Generic> effects;
};

// As source would spell it. A row has a leading space, unless it is empty.
std::string Print(Type type, const Generics& generics);
std::string Print(const Row& row, const Generics& generics);

}  // namespace dawn
