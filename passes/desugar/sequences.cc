// `++`, interpolation and list literals.
//
// All three become pieces that are evaluated first and then appended to the
// leftmost one. So `s = s ++ a ++ b` extends `s` in place, though `++` groups
// to the right.
#include "passes/desugar/desugarer.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

// Up to this many elements are pushed, where more would be built as a list.
constexpr size_t kMaxPushes = 4;

}  // namespace

TypedNode* Desugarer::Render(Node* value, Type type) {
  auto has_own = [&](Symbol trait) {
    return declarations_.FindImpl(trait, type) != nullptr;
  };
  // Only in edition 0.67 does `check` let an opaque type without a Show by.
  while (!has_own(std_names::kDisplay) && !has_own(std_names::kShow) &&
         declarations_.TargetOf(type) != nullptr)
    type = declarations_.TargetOf(type);
  if (type == StringType() || type == NeverType()) return value;
  return CallMethod(has_own(std_names::kDisplay) ? "display" : "show", type,
                    {value});
}

TypedNode* Desugarer::ListOf(Type type, TypedNodes elements) {
  Type element = type->arguments[0];
  return build_.Call(
      std_names::Vector("of_array"), type,
      {build_.Node(TypedKind::kArray, ArrayType(element), std::move(elements))},
      {{element}});
}

TypedNode* Desugarer::ConditionalElement(Type type, Node* element) {
  if (!element->present()) return ListOf(type, {});
  return build_.If(type, Rewrite((*element)[0]),
                   ListOf(type, {Rewrite((*element)[1])}),
                   ConditionalElement(type, (*element)[2]));
}

// A run of plain list elements becomes one piece that is still a LIST.
void Desugarer::CollectPieces(Node* node, TypedNodes& pieces) {
  if (node->Is(TypedKind::kBinary) && node->text == "++") {
    for (Node* operand : node->children) CollectPieces(operand, pieces);
  } else if (node->Is(TypedKind::kInterpolate)) {
    for (Node* part : node->children)
      pieces.push_back(Render(Rewrite(part), part->type));
  } else if (!node->Is(TypedKind::kList)) {
    pieces.push_back(Rewrite(node));
  } else {
    for (Node* element : node->children) {
      if (element->Is(TypedKind::kSpread)) {
        pieces.push_back(Rewrite((*element)[0]));
      } else if (element->Is(TypedKind::kConditional)) {
        pieces.push_back(ConditionalElement(node->type, element));
      } else {
        if (pieces.empty() || !pieces.back()->Is(TypedKind::kList))
          pieces.push_back(build_.Node(TypedKind::kList, node->type));
        pieces.back()->children.push_back(Rewrite(element));
      }
    }
  }
}

TypedNode* Desugarer::Sequence(Node* node) {
  Type type = node->type;
  bool is_list = std_names::IsList(type);
  TypedNodes pieces;
  CollectPieces(node, pieces);
  build_.set_line(node->line);
  if (pieces.empty()) return is_list ? ListOf(type, {}) : build_.String("");

  TypedNodes statements;
  // Each value, with the function of std that appends it.
  std::vector<std::pair<Node*, Symbol>> steps;
  auto add = [&](Node* value, Symbol append) {
    steps.emplace_back(build_.Use(build_.Temporary(value, statements)), append);
  };
  for (Node* piece : pieces) {
    if (!piece->Is(TypedKind::kList)) {
      add(piece, is_list ? std_names::Vector("concat")
                         : std_names::Core("concat_bytes"));
    } else if (steps.empty() || piece->children.size() > kMaxPushes) {
      add(ListOf(type, piece->children), std_names::Vector("concat"));
    } else {
      for (Node* element : piece->children)
        add(element, std_names::Vector("push"));
    }
  }
  Node* joined = steps[0].first;
  for (const auto& [value, append] : std::span(steps).subspan(1)) {
    joined = type == StringType() ? build_.Concatenate({joined, value})
                                  : build_.Call(append, type, {joined, value},
                                                {type->arguments});
  }
  return build_.Block(statements, joined);
}

}  // namespace dawn
