// `++`, interpolation and list literals.
//
// All three become pieces that are evaluated first and then appended to the
// leftmost one. So `s = s ++ a ++ b` extends `s` in place, though `++` groups
// to the right.
#include <span>
#include <utility>

#include "passes/desugar/forms.h"
#include "passes/lib/typed/std_types.h"

namespace dawn::desugar {
namespace {

// Up to this many elements are pushed, where more would be built as a list.
constexpr size_t kMaxPushes = 4;

bool IsConcatenation(const TypedNode& node) {
  return node.Is(TypedKind::kBinary) && BinaryNode(node).op == "++";
}

// The text of `value` at the top level (spec 4.3).
TypedNode* Render(Context& context, TypedNode* value, Type type) {
  const Declarations& declarations = context.declarations;
  auto has_own = [&](Std trait) {
    return declarations.FindImpl(NameOf(trait), type) != nullptr;
  };
  // Only in edition 0.67 does `check` let an opaque type without a Show by.
  while (!has_own(Std::kDisplayTrait) && !has_own(Std::kShowTrait) &&
         declarations.TargetOf(type) != nullptr)
    type = declarations.TargetOf(type);
  if (type == StringType() || type == NeverType()) return value;
  return context.CallMethod(
      has_own(Std::kDisplayTrait) ? Std::kDisplay : Std::kShow, type, {value});
}

TypedNode* ListOf(TypedBuilder& build, Type type, TypedList elements) {
  Type element = type->arguments[0];
  return build.Call(
      Std::kListOfArray, type,
      {build.Node(TypedKind::kArray, ArrayType(element), elements)},
      {{element}});
}

// A list of the element that a chain of CONDITIONALs admits, if any.
TypedNode* Admitted(Context& context, Type type, const TypedNode* chain) {
  if (chain == nullptr) return ListOf(context.build, type, {});
  ConditionalNode link(*chain);
  TypedNode* condition = Rewrite(context, link.condition);
  TypedNode* single =
      ListOf(context.build, type, {Rewrite(context, link.element)});
  return context.build.If(type, condition, single,
                          Admitted(context, type, link.otherwise));
}

// A value to append, or else a run of plain list elements.
struct Piece {
  TypedNode* value = nullptr;
  TypedNodes elements;
};
using Pieces = absl::InlinedVector<Piece, 4>;

void CollectPieces(Context& context, TypedNode& node, Pieces& pieces) {
  if (IsConcatenation(node)) {
    for (TypedNode* operand : node.children)
      CollectPieces(context, *operand, pieces);
  } else if (node.Is(TypedKind::kInterpolate)) {
    for (TypedNode* part : node.children)
      pieces.push_back({Render(context, Rewrite(context, part), part->type)});
  } else if (!node.Is(TypedKind::kList)) {
    pieces.push_back({Rewrite(context, &node)});
  } else {
    for (TypedNode* element : node.children) {
      if (element->Is(TypedKind::kSpread)) {
        pieces.push_back({Rewrite(context, OperandOf(*element))});
      } else if (element->Is(TypedKind::kConditional)) {
        pieces.push_back({Admitted(context, node.type, element)});
      } else {
        if (pieces.empty() || pieces.back().value != nullptr)
          pieces.emplace_back();
        pieces.back().elements.push_back(Rewrite(context, element));
      }
    }
  }
}

}  // namespace

TypedNode* LowerToString(Context& context, const TypedNode& call) {
  return Render(context, OperandOf(call), call.arguments.types.at(0));
}

bool IsSequence(const TypedNode& node) {
  return node.Is(TypedKind::kList) || node.Is(TypedKind::kInterpolate) ||
         IsConcatenation(node);
}

TypedNode* RewriteSequence(Context& context, TypedNode& node) {
  TypedBuilder& build = context.build;
  Type type = node.type;
  Pieces pieces;
  CollectPieces(context, node, pieces);
  build.MoveTo(node);
  if (pieces.empty())
    return IsList(type) ? ListOf(build, type, {}) : build.String("");

  // Evaluate each piece, and note the function of std that appends it.
  TypedNodes statements;
  absl::InlinedVector<std::pair<TypedNode*, Std>, 4> steps;
  auto add = [&](TypedNode* value, Std append) {
    steps.emplace_back(build.Use(build.Temporary(value, statements)), append);
  };
  for (const Piece& piece : pieces) {
    if (piece.value != nullptr) {
      add(piece.value, IsList(type) ? Std::kListConcat : Std::kConcatBytes);
    } else if (steps.empty() || piece.elements.size() > kMaxPushes) {
      add(ListOf(build, type, piece.elements), Std::kListConcat);
    } else {
      for (TypedNode* element : piece.elements) add(element, Std::kListPush);
    }
  }

  // Append them from the left.
  TypedNode* joined = steps[0].first;
  for (const auto& [value, append] : std::span(steps).subspan(1)) {
    joined = type == StringType()
                 ? build.Concatenate({joined, value})
                 : build.Call(append, type, {joined, value}, {type->arguments});
  }
  return build.Block(statements, joined);
}

}  // namespace dawn::desugar
