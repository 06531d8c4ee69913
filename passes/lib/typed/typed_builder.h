// Makes Typed nodes for one function. ir-schema/typed/views.h takes them apart.
#pragma once

#include <span>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "ir-schema/primitives.h"
#include "ir-schema/std_table.h"
#include "ir-schema/typed/typed.h"
#include "ir-schema/typed/views.h"

namespace dawn {

using TypedNodes = absl::InlinedVector<TypedNode*, 6>;
// Any list of nodes, also one in braces, for a call that copies it.
using TypedList = absl::Span<TypedNode* const>;

class TypedBuilder {
 public:
  TypedBuilder(TypedModule& module, TypedFunction& function)
      : module_(module), function_(function), line_(function.location.line) {}

  TypedFunction& function() const { return function_; }
  // The source line of the nodes made from now on.
  void set_line(int line) { line_ = line; }
  // The nodes made from now on stand for the same source text as `node`.
  void MoveTo(const TypedNode& node) {
    line_ = node.line;
    span_ = node.span;
  }

  TypedNode* Node(TypedKind kind, Type type, TypedList children = {},
                  int64_t value = 0, Symbol text = Symbol()) {
    return module_.arena.New(TypedNode{kind,
                                       line_,
                                       type,
                                       text,
                                       value,
                                       module_.arena.Copy(children),
                                       {},
                                       span_});
  }
  // Each makes a new list, so a node should be given all its parts at once.
  void SetChildren(TypedNode& node, TypedList children) {
    node.children = module_.arena.Copy(children);
  }
  void AppendChildren(TypedNode& node, TypedList more);
  // Adds the BINDs after the lambda's other parameters.
  void AppendParameters(TypedNode& lambda, TypedList binds);
  void SetArguments(TypedNode& node, TypeSpan types, RowSpan rows = {}) {
    node.arguments = {module_.arena.Copy(types), module_.arena.Copy(rows)};
  }
  // Hands `wrap` the node as it is, and puts the result in its place.
  void Wrap(TypedNode& node, absl::FunctionRef<TypedNode*(TypedNode*)> wrap);

  // ---- Values.
  TypedNode* None() { return Node(TypedKind::kNone, UnitType()); }
  TypedNode* Literal(Type type, int64_t value) {
    return Node(TypedKind::kLiteral, type, {}, value);
  }
  TypedNode* Unit() { return Literal(UnitType(), 0); }
  TypedNode* Int(int64_t value) { return Literal(IntType(), value); }
  TypedNode* Bool(bool value) { return Literal(BoolType(), value ? 1 : 0); }
  TypedNode* String(Symbol text) {
    return Node(TypedKind::kString, StringType(), {}, 0, text);
  }
  TypedNode* String(absl::string_view text) { return String(Symbol(text)); }
  // A `Loc` in this module. A `column` of 0 is left out.
  TypedNode* Position(int line, int column);
  // Also makes a tuple, whose tag is 0.
  TypedNode* Construct(Type type, int tag, TypedList fields = {}) {
    return Node(
        type->Is(TypeKind::kTuple) ? TypedKind::kTuple : TypedKind::kConstruct,
        type, fields, tag);
  }
  TypedNode* Field(Type type, TypedNode* object, int index) {
    return Node(TypedKind::kField, type, {object}, index);
  }

  // ---- Locals.
  // A new local or label.
  int NewId() { return function_.local_count++; }
  // A pattern that binds a new local.
  TypedNode* Bind(Type type, Symbol name = Symbol()) {
    return Node(TypedKind::kBind, type, {}, NewId(), name);
  }
  TypedNode* Use(const TypedNode* bind) {
    return Node(TypedKind::kLocal, bind->type, {}, LocalOf(*bind), bind->text);
  }
  TypedNodes UseAll(TypedSpan binds);
  TypedNodes BindAll(std::span<const Type> types);
  TypedNode* Let(TypedNode* pattern, TypedNode* value,
                 bool is_mutable = false) {
    return Node(TypedKind::kLet, UnitType(), {pattern, value},
                is_mutable ? 1 : 0);
  }
  TypedNode* Assign(const TypedNode* bind, TypedNode* value) {
    return Node(TypedKind::kAssign, UnitType(), {value}, LocalOf(*bind),
                bind->text);
  }
  // Appends a `let` of `value` to `statements`, and gives its binding.
  TypedNode* Temporary(TypedNode* value, TypedNodes& statements);

  // ---- Control.
  TypedNode* Block(TypedList statements, TypedNode* value);
  TypedNode* If(Type type, TypedNode* condition, TypedNode* yes,
                TypedNode* no) {
    return Node(TypedKind::kIf, type, {condition, yes, no});
  }
  TypedNode* Match(Type type, TypedNode* subject, TypedList arms);
  TypedNode* Arm(TypedNode* pattern, TypedNode* body) {
    return Node(TypedKind::kArm, body->type, {pattern, None(), body});
  }
  TypedNode* Wildcard(Type type) { return Node(TypedKind::kWildcard, type); }
  TypedNode* ConstructorPattern(Type type, int tag, TypedList fields) {
    return Node(TypedKind::kConstructorPattern, type, fields, tag);
  }
  TypedNode* Label(Type type, LabelId label, TypedNode* body) {
    return Node(TypedKind::kLabel, type, {body}, label);
  }
  TypedNode* Exit(LabelId label, TypedNode* value) {
    return Node(TypedKind::kExit, NeverType(), {value}, label);
  }
  TypedNode* Loop(TypedNode* body) {
    return Node(TypedKind::kLoop, NeverType(), {body});
  }
  TypedNode* Return(TypedNode* value) {
    return Node(TypedKind::kReturn, NeverType(), {value});
  }

  // ---- Functions.
  TypedNode* Lambda(TypedList parameters, TypedNode* body, Type result,
                    const Row& row = {});
  TypedNode* Apply(Type result, TypedNode* callee, TypedSpan arguments);
  TypedNode* Call(Symbol function, Type result, TypedList arguments,
                  const Substitution& generics = {});
  TypedNode* Call(Std function, Type result, TypedList arguments,
                  const Substitution& generics = {}) {
    return Call(NameOf(function), result, arguments, generics);
  }
  TypedNode* Prim(Primitive primitive, Type result, TypedList arguments,
                  TypeSpan type_arguments = {});
  TypedNode* Not(TypedNode* value) {
    return Prim(Primitive::kBoolNot, BoolType(), {value});
  }
  // Joins strings from the left.
  TypedNode* Concatenate(TypedList strings);

 private:
  TypedModule& module_;
  TypedFunction& function_;
  int line_;
  Span span_;
};

}  // namespace dawn
