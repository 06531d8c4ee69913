// Typed in memory. typed.proto documents the fields and nodes.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "ir-schema/syntax/syntax.h"
#include "ir-schema/typed/type.h"

namespace dawn {

struct Parameter {
  Symbol name;
  Type type = nullptr;
  DefaultKind default_kind = DefaultKind::kNone;
};

Types TypesOf(const std::vector<Parameter>& parameters);

struct Signature {
  Type AsType() const { return FunctionType(TypesOf(parameters), result, row); }

  Symbol name;
  Visibility visibility = Visibility::kPrivate;
  FunctionKind kind = FunctionKind::kOrdinary;
  Generics generics;
  std::vector<Parameter> parameters;
  Type result = nullptr;
  Row row;
  Symbol owner;
  int index = 0;
  bool has_default_body = false;
  std::string doc;
};

struct Constructor {
  Symbol name;
  std::vector<Parameter> fields;
};

struct TypeDeclaration {
  Symbol name;
  Visibility visibility = Visibility::kPrivate;
  TypeForm form = TypeForm::kSum;
  Generics generics;
  std::vector<Constructor> constructors;
  Type target = UnitType();
};

struct AssociatedEffect {
  Symbol name;
  std::optional<Row> default_row;
};

struct Trait {
  Symbol name;
  Visibility visibility = Visibility::kPrivate;
  std::vector<Symbol> associated_types;
  std::vector<AssociatedEffect> associated_effects;
  std::vector<Symbol> methods;
};

struct Impl {
  Symbol name;
  Symbol trait;
  Generics generics;
  Type subject = nullptr;
  std::vector<Type> associated_types;
  std::vector<Row> associated_effects;
  std::vector<MethodOrigin> methods;
};

struct Effect {
  Symbol name;
  Visibility visibility = Visibility::kPrivate;
  std::vector<Symbol> operations;
  bool is_control = false;
};

// Declarations keep their addresses while more are added.
struct Interface {
  Symbol module;
  Symbol package;
  Edition edition = kDefaultEdition;
  std::deque<Signature> functions;
  std::deque<TypeDeclaration> types;
  std::deque<Trait> traits;
  std::deque<Impl> impls;
  std::deque<Effect> effects;
  std::vector<Symbol> reexports;
};

// The names of the functions that typed.proto describes.
Symbol DefaultArgumentName(Symbol function, int index);
inline Symbol FallbackName(Symbol function) {
  return Suffixed(function, "$fallback");
}
Symbol DefaultBodyName(Symbol method);
Symbol ImplMethodName(const Impl& impl, Symbol method);

// A node's generic arguments, in its module's arena.
struct GenericArguments {
  Type Apply(Type type) const { return Substitute(type, types, rows); }
  Substitution Copy() const { return {types, rows}; }

  absl::Span<Type> types;
  absl::Span<Row> rows;
};

struct TypedNode {
  bool Is(TypedKind other) const { return kind == other; }
  bool present() const { return kind != TypedKind::kNone; }
  bool has_span() const { return span.begin != span.end; }

  TypedKind kind = TypedKind::kNone;
  int line = 0;
  Type type = nullptr;
  Symbol text;
  int64_t value = 0;
  // In the module's arena. `TypedBuilder` gives a node others.
  absl::Span<TypedNode*> children;
  GenericArguments arguments;
  // In the module's text. Empty for code that no source stands behind.
  Span span;
};

struct TypedFunction {
  Symbol name;
  Role role = Role::kOrdinary;
  std::string title;
  Location location;
  Generics generics;
  int local_count = 0;
  TypedNode* lambda = nullptr;
  Purpose purpose = Purpose::kFunction;
  Symbol owner;
  Symbol source_name;
};

struct TypedModule {
  TypedModule() = default;
  TypedModule(TypedModule&&) = default;
  TypedModule& operator=(TypedModule&&) = default;

  Symbol module;
  std::string path;
  std::string position_path;
  std::string text;
  std::deque<TypedFunction> functions;
  Arena arena;
};

// Whether `test` holds for a node of any function.
bool AnyNodeIn(const TypedModule& module, const auto& test) {
  for (const TypedFunction& function : module.functions) {
    if (AnyNode(*function.lambda, test)) return true;
  }
  return false;
}

Record Encode(const Interface& interface);
Record Encode(const TypedModule& module);
absl::StatusOr<Interface> DecodeInterface(const Record& record);
// Also verifies the module, as the output of `stage`.
absl::StatusOr<TypedModule> DecodeTyped(const Record& record, Stage stage);

absl::Status Verify(const TypedModule& module, Stage stage);
std::string Print(const Signature& signature);
std::string Print(const Interface& interface);
std::string Print(const TypedModule& module);

}  // namespace dawn
