// The parts of each kind of Typed node, by name. typed.proto says what the
// nodes mean, and the verifier has seen to it that they have these parts.
//
// A view is made from a node of its kind, and is stale once that node changes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ir-schema/primitives.h"
#include "ir-schema/typed/typed.h"

namespace dawn {

using TypedSpan = std::span<TypedNode* const>;
// Locals and labels share one numbering in each function.
using LocalId = int64_t;
using LabelId = int64_t;

namespace view_internal {

// The children but the first `front` and the last `back`.
inline TypedSpan Between(const TypedNode& node, size_t front, size_t back) {
  return TypedSpan(node.children)
      .subspan(front, node.children.size() - front - back);
}

inline TypedNode* IfPresent(TypedNode* child) {
  return child->present() ? child : nullptr;
}

// A node's value is -1 for none.
template <typename Number>
std::optional<Number> IfSet(int64_t value) {
  if (value < 0) return std::nullopt;
  return static_cast<Number>(value);
}

}  // namespace view_internal

// ---- Nodes with a single part.

// Of a LITERAL.
inline int64_t BitsOf(const TypedNode& literal) { return literal.value; }
// Of a BIND, a LOCAL or an ASSIGN.
inline LocalId LocalOf(const TypedNode& node) { return node.value; }
// Of a node that has just one child, such as a LOOP, a RETURN or a SPREAD.
inline TypedNode* OperandOf(const TypedNode& node) { return node.children[0]; }

inline bool IsUseOf(const TypedNode& node, LocalId local) {
  return node.Is(TypedKind::kLocal) && LocalOf(node) == local;
}
inline bool IsPrimitive(const TypedNode& node, Primitive primitive) {
  return node.Is(TypedKind::kPrimitive) && node.text == InfoOf(primitive).name;
}

// ---- Nodes that reach `match`.

struct CallNode {
  explicit CallNode(const TypedNode& node)
      : function(node.text), arguments(node.children) {}

  Symbol function;
  TypedSpan arguments;
};

struct ApplyNode {
  explicit ApplyNode(const TypedNode& node)
      : callee(node.children[0]),
        arguments(view_internal::Between(node, 1, 0)) {}

  TypedNode* callee;
  TypedSpan arguments;
};

// The PRIMITIVE `guard`.
struct GuardNode {
  explicit GuardNode(const TypedNode& node)
      : attempt(node.children[0]), on_raise(node.children[1]) {}

  TypedNode* attempt;
  TypedNode* on_raise;
};

struct LambdaNode {
  explicit LambdaNode(const TypedNode& node)
      : parameters(view_internal::Between(node, 0, 1)),
        body(node.children.back()),
        result(node.type->result()),
        keeps_handlers(node.value != 0) {}

  TypedSpan parameters;
  TypedNode* body;
  Type result;
  bool keeps_handlers;
};

inline void SetBody(TypedNode& lambda, TypedNode* body) {
  lambda.children.back() = body;
}
inline void SetKeepsHandlers(TypedNode& lambda, bool keeps_handlers) {
  lambda.value = keeps_handlers ? 1 : 0;
}

// A CONSTRUCT, a TUPLE or a CONSTRUCTOR_PATTERN.
struct ConstructNode {
  explicit ConstructNode(const TypedNode& node)
      : tag(static_cast<int>(node.value)), fields(node.children) {}

  int tag;
  TypedSpan fields;
};

struct FieldNode {
  explicit FieldNode(const TypedNode& node)
      : object(node.children[0]), index(static_cast<int>(node.value)) {}

  TypedNode* object;
  int index;
};

struct ReplaceNode {
  explicit ReplaceNode(const TypedNode& node)
      : record(node.children[0]),
        index(static_cast<int>(node.value)),
        value(node.children[1]) {}

  TypedNode* record;
  int index;
  TypedNode* value;
};

struct BlockNode {
  explicit BlockNode(const TypedNode& node)
      : statements(view_internal::Between(node, 0, 1)),
        value(node.children.back()) {}

  TypedSpan statements;
  TypedNode* value;
};

struct LetNode {
  explicit LetNode(const TypedNode& node)
      : pattern(node.children[0]),
        value(node.children[1]),
        is_mutable(node.value != 0) {}

  TypedNode* pattern;
  TypedNode* value;
  bool is_mutable;
};

struct LocalFunctionNode {
  explicit LocalFunctionNode(const TypedNode& node)
      : local(LocalOf(*node.children[0])), lambda(node.children[1]) {}

  LocalId local;
  TypedNode* lambda;
};

struct AssignNode {
  explicit AssignNode(const TypedNode& node)
      : local(node.value), value(node.children[0]) {}

  LocalId local;
  TypedNode* value;
};

struct IfNode {
  explicit IfNode(const TypedNode& node)
      : condition(node.children[0]),
        yes(node.children[1]),
        no(node.children[2]) {}

  TypedNode* condition;
  TypedNode* yes;
  TypedNode* no;
};

struct MatchNode {
  explicit MatchNode(const TypedNode& node)
      : subject(node.children[0]), arms(view_internal::Between(node, 1, 0)) {}

  TypedNode* subject;
  TypedSpan arms;
};

struct ArmNode {
  explicit ArmNode(const TypedNode& node)
      : pattern(node.children[0]),
        guard(view_internal::IfPresent(node.children[1])),
        body(node.children[2]) {}

  TypedNode* pattern;
  // Null when there is none.
  TypedNode* guard;
  TypedNode* body;
};

struct LabelNode {
  explicit LabelNode(const TypedNode& node)
      : label(node.value), body(node.children[0]) {}

  LabelId label;
  TypedNode* body;
};

struct ExitNode {
  explicit ExitNode(const TypedNode& node)
      : label(node.value), value(node.children[0]) {}

  LabelId label;
  TypedNode* value;
};

struct ListPatternNode {
  explicit ListPatternNode(const TypedNode& node) : prefix(node.children) {
    if (node.value < 0) return;
    prefix = prefix.first(node.value);
    rest = node.children[node.value];
    suffix = view_internal::Between(node, node.value + 1, 0);
  }

  // How many elements it names.
  int fixed_length() const {
    return static_cast<int>(prefix.size() + suffix.size());
  }

  TypedSpan prefix;
  // Null when the pattern is for one length, and is all prefix.
  TypedNode* rest = nullptr;
  TypedSpan suffix;
};

// ---- Nodes that `evidence` removes.

struct HandleNode {
  explicit HandleNode(const TypedNode& node)
      : effect(node.text),
        cells(view_internal::Between(node, 0, 2)),
        arms(node.children[cells.size()]),
        rest(node.children.back()) {}

  Symbol effect;
  // A LET for each.
  TypedSpan cells;
  // A TUPLE.
  TypedNode* arms;
  TypedNode* rest;
};

struct PerformNode {
  explicit PerformNode(const TypedNode& node)
      : effect(node.text),
        operation(static_cast<int>(node.value)),
        arguments(node.children) {}

  Symbol effect;
  int operation;
  TypedSpan arguments;
};

struct ControlArmNode {
  explicit ControlArmNode(const TypedNode& node)
      : lambda(node.children[0]),
        parameters(view_internal::Between(*lambda, 0, 2)),
        continuation(lambda->children[parameters.size()]) {}

  TypedNode* lambda;
  // The lambda's: first those of the operation, and then the continuation.
  TypedSpan parameters;
  TypedNode* continuation;
};

// ---- Nodes that `desugar` removes.

struct ArgumentNode {
  explicit ArgumentNode(const TypedNode& node)
      : position(static_cast<int>(node.value)),
        value(view_internal::IfPresent(node.children[0])) {}

  int position;
  // Null for the parameter's default.
  TypedNode* value;
};

struct UpdateNode {
  explicit UpdateNode(const TypedNode& node)
      : base(node.children[0]), replaced(view_internal::Between(node, 1, 0)) {}

  TypedNode* base;
  // An ARGUMENT for each.
  TypedSpan replaced;
};

struct ConditionalNode {
  explicit ConditionalNode(const TypedNode& node)
      : condition(node.children[0]),
        element(node.children[1]),
        otherwise(view_internal::IfPresent(node.children[2])) {}

  TypedNode* condition;
  TypedNode* element;
  // Another CONDITIONAL, or null.
  TypedNode* otherwise;
};

struct UnaryNode {
  explicit UnaryNode(const TypedNode& node)
      : op(node.text), operand(node.children[0]) {}

  Symbol op;
  TypedNode* operand;
};

struct BinaryNode {
  explicit BinaryNode(const TypedNode& node)
      : op(node.text),
        left(node.children[0]),
        right(node.children[1]),
        compared(node.arguments.types.empty() ? nullptr
                                              : node.arguments.types[0]) {}

  Symbol op;
  TypedNode* left;
  TypedNode* right;
  // For a comparison, the type of both sides.
  Type compared;
};

// What `break` and `continue` exit, in a WHILE, a FOR or a FOR_RANGE.
struct LoopLabels {
  explicit LoopLabels(const TypedNode& node)
      : on_break(node.value), on_continue(node.value + 1) {}

  LabelId on_break;
  LabelId on_continue;
};

struct WhileNode {
  explicit WhileNode(const TypedNode& node)
      : labels(node), condition(node.children[0]), body(node.children[1]) {}

  LoopLabels labels;
  TypedNode* condition;
  TypedNode* body;
};

struct ForNode {
  explicit ForNode(const TypedNode& node)
      : labels(node),
        pattern(node.children[0]),
        source(node.children[1]),
        body(node.children[2]) {}

  LoopLabels labels;
  TypedNode* pattern;
  TypedNode* source;
  TypedNode* body;
};

struct ForRangeNode {
  explicit ForRangeNode(const TypedNode& node)
      : labels(node),
        pattern(node.children[0]),
        first(node.children[1]),
        end(node.children[2]),
        body(node.children[3]) {}

  LoopLabels labels;
  TypedNode* pattern;
  TypedNode* first;
  TypedNode* end;
  TypedNode* body;
};

struct PropagateNode {
  explicit PropagateNode(const TypedNode& node)
      : operand(node.children[0]),
        exit(view_internal::IfSet<LabelId>(node.value)),
        leaves_with(node.arguments.types.at(0)) {}

  TypedNode* operand;
  // Nothing when a failure is returned.
  std::optional<LabelId> exit;
  Type leaves_with;
};

struct AssertNode {
  explicit AssertNode(const TypedNode& node)
      : condition(node.children[0]),
        source_text(node.children[1]->text),
        position(node.children[2]),
        shows_sides(node.value != 0) {}

  TypedNode* condition;
  Symbol source_text;
  TypedNode* position;
  bool shows_sides;
};

struct UnwrapNode {
  explicit UnwrapNode(const TypedNode& node)
      : operand(node.children[0]),
        callee(node.text),
        tells_column(node.value != 0) {}

  TypedNode* operand;
  // Empty unless the operand is a call.
  Symbol callee;
  bool tells_column;
};

struct DebugNode {
  explicit DebugNode(const TypedNode& node)
      : operand(node.children[0]), source_text(node.text) {}

  TypedNode* operand;
  Symbol source_text;
};

struct LibraryLiteralNode {
  explicit LibraryLiteralNode(const TypedNode& node)
      : number(node.children[0]), is_constant(node.value != 0) {}

  TypedNode* number;
  bool is_constant;
};

// Whether `desugar` will make a constant of it, for `fold` to evaluate.
inline bool IsConstantLiteral(const TypedNode& node) {
  return node.Is(TypedKind::kLibraryLiteral) &&
         LibraryLiteralNode(node).is_constant;
}

struct StagedForNode {
  explicit StagedForNode(const TypedNode& node)
      : pattern(node.children[0]),
        source(node.children[1]),
        body(node.children[2]),
        carried(view_internal::Between(node, 3, 0)),
        item(node.arguments.types.at(1)),
        row(node.arguments.rows.at(0)) {}

  TypedNode* pattern;
  TypedNode* source;
  TypedNode* body;
  TypedSpan carried;
  // The associated type and effect of the source's `StagedIter`.
  Type item;
  const Row& row;
};

struct StagedIfNode : IfNode {
  explicit StagedIfNode(const TypedNode& node)
      : IfNode(node),
        carried(view_internal::Between(node, 3, 0)),
        row(node.arguments.rows.at(0)) {}

  TypedSpan carried;
  // The associated effect of the condition's `StagedCond`.
  const Row& row;
};

struct CCallNode {
  explicit CCallNode(const TypedNode& node)
      : symbol(node.text), arguments(node.children) {}

  Symbol symbol;
  TypedSpan arguments;
};

struct JavaCallNode {
  explicit JavaCallNode(const TypedNode& node)
      : step(node.text),
        operands(node.children),
        drops_result(node.value != 0) {}

  Symbol step;
  TypedSpan operands;
  bool drops_result;
};

struct JavaArrayNode {
  explicit JavaArrayNode(const TypedNode& node)
      : java_type(node.text.str()), elements(node.children) {}

  const std::string& java_type;
  TypedSpan elements;
};

struct ToJavaNode {
  explicit ToJavaNode(const TypedNode& node)
      : value(node.children[0]),
        type(node.arguments.types.at(0)),
        java_type(node.text.str()),
        may_set_sign(node.value != 0) {}

  TypedNode* value;
  Type type;
  const std::string& java_type;
  bool may_set_sign;
};

struct JavaCallbackNode {
  explicit JavaCallbackNode(const TypedNode& node)
      : adapter(node.text),
        function(node.children[0]),
        type(node.arguments.types.at(0)),
        result(node.children[1]),
        result_for_java(node.children[2]) {}

  Symbol adapter;
  TypedNode* function;
  Type type;
  // A BIND.
  TypedNode* result;
  TypedNode* result_for_java;
};

struct JavaCastNode {
  explicit JavaCastNode(const TypedNode& node)
      : operand(node.children[0]), java_type(node.text.str()) {}

  TypedNode* operand;
  const std::string& java_type;
};

}  // namespace dawn
