// Types and effect rows. typed.proto documents them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "ir-schema/base/symbol.h"
#include "ir-schema/enums.h"

namespace dawn {

struct Row {
  static Row Io() { return {.io = true}; }
  static Row OfLabel(Symbol label) { return {.labels = {label}}; }
  static Row OfParameter(int index) { return {.parameters = {index}}; }

  bool empty() const { return *this == Row(); }
  // Makes this the union of both.
  void Add(const Row& other);
  // The atoms that `other` lacks.
  Row Without(const Row& other) const;

  bool operator==(const Row&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, const Row& row) {
    return H::combine(std::move(state), row.io, row.labels, row.parameters,
                      row.unknowns);
  }

  bool io = false;
  // Each is sorted.
  std::vector<Symbol> labels;
  std::vector<int> parameters;
  // Only inside `check`: rows that are being inferred.
  std::vector<int> unknowns;
};

struct TypeData;
// Types are interned, so equal types are the same pointer.
using Type = const TypeData*;

struct TypeData {
  bool Is(TypeKind other) const { return kind == other; }
  bool IsNamed(absl::string_view other) const {
    return kind == TypeKind::kNamed && name == other;
  }
  // Of a function type.
  std::span<const Type> parameters() const {
    return std::span(arguments).first(arguments.size() - 1);
  }
  Type result() const { return arguments.back(); }

  bool operator==(const TypeData&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, const TypeData& type) {
    return H::combine(std::move(state), type.kind, type.name, type.index,
                      type.arguments, type.row);
  }

  TypeKind kind = TypeKind::kError;
  Symbol name;
  int index = 0;
  std::vector<Type> arguments;
  Row row;
  // Whether the type or any part of it is of that sort. Set by `Intern`.
  bool has_error = false;
  bool has_unknown = false;
  bool has_parameter = false;
};

Type Intern(TypeData data);
// A type with no name and no arguments.
Type BasicType(TypeKind kind);
inline Type ErrorType() { return BasicType(TypeKind::kError); }
inline Type IntType() { return BasicType(TypeKind::kInt); }
inline Type FloatType() { return BasicType(TypeKind::kFloat); }
inline Type BoolType() { return BasicType(TypeKind::kBool); }
inline Type UnitType() { return BasicType(TypeKind::kUnit); }
inline Type StringType() { return BasicType(TypeKind::kString); }
inline Type NeverType() { return BasicType(TypeKind::kNever); }
inline Type AnyType() { return BasicType(TypeKind::kAny); }
Type ArrayType(Type element);
Type NamedType(Symbol name, std::vector<Type> arguments = {});
Type TupleType(std::vector<Type> elements);
Type FunctionType(std::vector<Type> parameters, Type result, Row row = {});
Type ParameterType(int index);

// `type` with each argument passed through `map_type`, and its row through
// `map_row`.
Type MapParts(Type type, absl::FunctionRef<Type(Type)> map_type,
              absl::FunctionRef<Row(const Row&)> map_row);

// Replaces parameters by index. Those past the end of a list stay.
struct Substitution {
  Type Apply(Type type) const;
  Row Apply(const Row& row) const;

  std::vector<Type> types;
  std::vector<Row> rows;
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
