// Rewrites one function, children first.
#pragma once

#include "passes/lib/typed/declarations.h"
#include "passes/lib/typed/typed_builder.h"

namespace dawn {

class Desugarer {
 public:
  Desugarer(const Declarations& declarations, TypedModule& module,
            TypedFunction& function)
      : declarations_(declarations), build_(module, function) {}

  TypedNode* Rewrite(TypedNode* node);

 private:
  using Node = TypedNode;

  // ---- desugar.cc
  // Calls one of the methods of std's core traits.
  Node* CallMethod(absl::string_view method, Type subject,
                   TypedNodes arguments);
  Node* OrderArguments(Node* call);
  Node* Update(Node* update);
  Node* Loop(int64_t label, Node* is_done, TypedNodes before, Node* body,
             TypedNodes after);
  Node* For(Node* loop);
  Node* ForRange(Node* loop);
  Node* Propagate(Node* node);
  Node* Assert(Node* node);

  // ---- operators.cc
  Node* Unary(Node* node);
  Node* Binary(Node* node);
  Node* Compare(Symbol op, Type type, Node* left, Node* right);
  Node* Not(Node* value) {
    return build_.Prim(Primitive::kBoolNot, BoolType(), {value});
  }

  // ---- sequences.cc
  // The text of `value` at the top level (spec 4.3).
  Node* Render(Node* value, Type type);
  // A chain of `++`, an interpolation or a list literal, not yet rewritten.
  Node* Sequence(Node* node);
  void CollectPieces(Node* node, TypedNodes& pieces);
  Node* ListOf(Type type, TypedNodes elements);
  Node* ConditionalElement(Type type, Node* element);

  const Declarations& declarations_;
  TypedBuilder build_;
};

}  // namespace dawn
