// Makes Typed nodes for one function.
#pragma once

#include <vector>

#include "ir-schema/primitives.h"
#include "ir-schema/typed/typed.h"

namespace dawn {

using TypedNodes = std::vector<TypedNode*>;

class TypedBuilder {
 public:
  TypedBuilder(TypedModule& module, TypedFunction& function)
      : module_(module), function_(function), line_(function.location.line) {}

  TypedFunction& function() const { return function_; }
  // The source line of the nodes made from now on.
  void set_line(int line) { line_ = line; }

  TypedNode* Node(TypedKind kind, Type type, TypedNodes children = {},
                  int64_t value = 0, Symbol text = Symbol());
  TypedNode* None() { return Node(TypedKind::kNone, UnitType()); }
  TypedNode* Literal(Type type, int64_t value) {
    return Node(TypedKind::kLiteral, type, {}, value);
  }
  TypedNode* Unit() { return Literal(UnitType(), 0); }
  TypedNode* Int(int64_t value) { return Literal(IntType(), value); }
  TypedNode* Bool(bool value) { return Literal(BoolType(), value ? 1 : 0); }
  TypedNode* String(absl::string_view text) {
    return Node(TypedKind::kString, StringType(), {}, 0, Symbol(text));
  }

  // A new local or label.
  int NewId() { return function_.local_count++; }
  // A pattern that binds a new local.
  TypedNode* Bind(Type type, Symbol name = Symbol()) {
    return Node(TypedKind::kBind, type, {}, NewId(), name);
  }
  TypedNode* Use(const TypedNode* bind) {
    return Node(TypedKind::kLocal, bind->type, {}, bind->value, bind->text);
  }
  TypedNodes UseAll(const TypedNodes& binds);
  TypedNodes BindAll(std::span<const Type> types);
  TypedNode* Let(TypedNode* pattern, TypedNode* value,
                 bool is_mutable = false) {
    return Node(TypedKind::kLet, UnitType(), {pattern, value},
                is_mutable ? 1 : 0);
  }
  // Appends a `let` of `value` to `statements`, and gives its binding.
  TypedNode* Temporary(TypedNode* value, TypedNodes& statements);

  TypedNode* Block(TypedNodes statements, TypedNode* value);
  TypedNode* If(Type type, TypedNode* condition, TypedNode* yes,
                TypedNode* no) {
    return Node(TypedKind::kIf, type, {condition, yes, no});
  }
  TypedNode* Arm(TypedNode* pattern, TypedNode* body) {
    return Node(TypedKind::kArm, body->type, {pattern, None(), body});
  }
  TypedNode* Wildcard(Type type) { return Node(TypedKind::kWildcard, type); }
  TypedNode* Exit(int64_t label, TypedNode* value) {
    return Node(TypedKind::kExit, NeverType(), {value}, label);
  }
  TypedNode* Field(Type type, TypedNode* object, int index) {
    return Node(TypedKind::kField, type, {object}, index);
  }
  TypedNode* Lambda(TypedNodes parameters, TypedNode* body, Type result,
                    Row row = {});
  TypedNode* Call(Symbol function, Type result, TypedNodes arguments,
                  Substitution generics = {});
  // Joins strings from the left.
  TypedNode* Concatenate(const TypedNodes& strings);
  TypedNode* Prim(Primitive primitive, Type result, TypedNodes arguments,
                  std::vector<Type> type_arguments = {});

 private:
  TypedModule& module_;
  TypedFunction& function_;
  int line_;
};

}  // namespace dawn
