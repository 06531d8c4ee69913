// Typed views of Syntax nodes, which give the children, the text and the value
// of each kind their names. A view is a few references into a verified tree.
// An optional child is always there, and may not be `present()`.
#pragma once

#include <span>

#include "ir-schema/syntax/syntax.h"

namespace dawn {

using SyntaxNodes = std::span<SyntaxNode* const>;

struct SyntaxView {
  explicit SyntaxView(const SyntaxNode& node) : whole(node), span(node.span) {}

  const SyntaxNode& whole;
  Span span;
};

// ---- Declarations

struct UseSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  Symbol path = whole.text;
  const SyntaxNode& alias = whole[0];
  const SyntaxNode& items = whole[1];
};

struct UseItemSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  Symbol name = whole.text;
  const SyntaxNode& alias = whole[0];
};

// A function, a type, a constant, a trait or an effect, or a member of one.
struct DeclarationSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  Visibility visibility = static_cast<Visibility>(whole.value);
  const SyntaxNode& name = whole[0];
};

// Also a method, an operation, or a local function.
struct FunctionSyntax : DeclarationSyntax {
  using DeclarationSyntax::DeclarationSyntax;
  const SyntaxNode& generics = whole[1];
  const SyntaxNode& parameters = whole[2];
  const SyntaxNode& result = whole[3];
  const SyntaxNode& row = whole[4];
  const SyntaxNode& body = whole[5];
};

// Also a field.
struct ParameterSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  Symbol name = whole.text;
  const SyntaxNode& type = whole[0];
  const SyntaxNode& default_value = whole[1];
};

// A SUM, a RECORD, an ALIAS or an OPAQUE.
struct TypeDeclarationSyntax : DeclarationSyntax {
  using DeclarationSyntax::DeclarationSyntax;
  const SyntaxNode& generics = whole[1];
};

// A SUM or a RECORD.
struct DataSyntax : TypeDeclarationSyntax {
  using TypeDeclarationSyntax::TypeDeclarationSyntax;
  const SyntaxNode& derived = whole[2];
  SyntaxNodes constructors = whole.From(3);
};

// An ALIAS or an OPAQUE.
struct AliasSyntax : TypeDeclarationSyntax {
  using TypeDeclarationSyntax::TypeDeclarationSyntax;
  const SyntaxNode& target = whole[2];
};

struct ConstSyntax : DeclarationSyntax {
  using DeclarationSyntax::DeclarationSyntax;
  const SyntaxNode& type = whole[1];
  const SyntaxNode& initializer = whole[2];
};

struct TraitSyntax : DeclarationSyntax {
  using DeclarationSyntax::DeclarationSyntax;
  const SyntaxNode& generics = whole[1];
  const SyntaxNode& members = whole[2];
};

struct ImplSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  const SyntaxNode& trait = whole[0];
  const SyntaxNode& generics = whole[1];
  const SyntaxNode& members = whole[2];
  const SyntaxNode& subject = whole[3];
};

// An ASSOCIATED_TYPE, or an ASSOCIATED_EFFECT, whose binding is a row.
struct AssociatedSyntax : DeclarationSyntax {
  using DeclarationSyntax::DeclarationSyntax;
  const SyntaxNode& binding = whole[1];
};

// An EFFECT or a CONTROL_EFFECT.
struct EffectSyntax : DeclarationSyntax {
  using DeclarationSyntax::DeclarationSyntax;
  bool is_control = whole.Is(SyntaxKind::kControlEffect);
  const SyntaxNode& operations = whole[1];
};

struct TestSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  // A string, or the name of what the test is an example of.
  const SyntaxNode& title = whole[0];
  const SyntaxNode& body = whole[1];
};

// ---- Types

struct FunctionTypeSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  SyntaxNodes parameters = whole.From(0).first(whole.children.size() - 2);
  const SyntaxNode& result = whole[parameters.size()];
  const SyntaxNode& row = whole[parameters.size() + 1];
};

// ---- Expressions

// A node with one child: PARENTHESES, PROPAGATE, UNWRAP, SPREAD, COMPTIME,
// TRAILING_ARGUMENT, ASSERT, or RETURN, whose operand is optional.
struct OperandSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  const SyntaxNode& operand = whole[0];
};

struct UnarySyntax : OperandSyntax {
  using OperandSyntax::OperandSyntax;
  Symbol op = whole.text;
};

struct BinarySyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  Symbol op = whole.text;
  Span op_span{static_cast<int>(whole.value),
               static_cast<int>(whole.value + op.str().size())};
  const SyntaxNode& left = whole[0];
  const SyntaxNode& right = whole[1];
};

struct DotSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  const SyntaxNode& object = whole[0];
  const SyntaxNode& name = whole[1];
};

// A CALL or a RECORD_LITERAL.
struct CallSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  // `a.f(..)`, as opposed to `(a.f)(..)`.
  bool is_spelled_as_method = whole.value != 0;
  const SyntaxNode& callee = whole[0];
  SyntaxNodes arguments = whole.From(1);
};

// A NAMED_ARGUMENT or a FIELD_PATTERN.
struct LabelledSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  const SyntaxNode& name = whole[0];
  const SyntaxNode& item = whole[1];
};

struct LambdaSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  // Whether it is the rest of a block, after `with`.
  bool is_with_rest = whole.value != 0;
  const SyntaxNode& parameters = whole[0];
  const SyntaxNode& body = whole[1];
};

struct IndexSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  const SyntaxNode& container = whole[0];
  const SyntaxNode& index = whole[1];
};

struct IfSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  const SyntaxNode& condition = whole[0];
  const SyntaxNode& then_branch = whole[1];
  const SyntaxNode& else_branch = whole[2];
};

struct MatchSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  const SyntaxNode& subject = whole[0];
  // Each is an ARM or an ERROR.
  SyntaxNodes arms = whole.From(1);
};

struct ArmSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  const SyntaxNode& pattern = whole[0];
  const SyntaxNode& guard = whole[1];
  const SyntaxNode& body = whole[2];
};

struct ExternSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  Symbol symbol = whole.text;
  const SyntaxNode& fallback = whole[0];
};

// ---- Statements

// Also a handler's cell.
struct LetSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  bool is_mutable = whole.value != 0;
  const SyntaxNode& pattern = whole[0];
  const SyntaxNode& type = whole[1];
  const SyntaxNode& initializer = whole[2];
};

struct AssignSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  const SyntaxNode& name = whole[0];
  const SyntaxNode& new_value = whole[1];
};

struct WhileSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  const SyntaxNode& condition = whole[0];
  const SyntaxNode& body = whole[1];
};

struct ForSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  const SyntaxNode& pattern = whole[0];
  // With an upper bound, this is the lower one.
  const SyntaxNode& source = whole[1];
  const SyntaxNode& upper_bound = whole[2];
  const SyntaxNode& body = whole[3];
};

struct HandleSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  const SyntaxNode& effect = whole[0];
  // The rest of the block.
  const SyntaxNode& rest = whole[1];
  // Each is a LET or a HANDLER_ARM.
  SyntaxNodes clauses = whole.From(2);
};

struct HandlerArmSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  const SyntaxNode& operation = whole[0];
  // Present in a control arm.
  const SyntaxNode& continuation = whole[1];
  const SyntaxNode& lambda = whole[2];
};

// ---- Patterns

struct ConstructorPatternSyntax : SyntaxView {
  using SyntaxView::SyntaxView;
  Symbol name = whole.text;
  Brackets brackets = static_cast<Brackets>(whole.value);
  SyntaxNodes fields = whole.From(0);
};

// The expression inside any parentheses around `node`.
inline const SyntaxNode& WithoutParentheses(const SyntaxNode& node) {
  return node.Is(SyntaxKind::kParentheses)
             ? WithoutParentheses(OperandSyntax(node).operand)
             : node;
}

// Where the value of `node` is written: for a block, its last statement.
inline const SyntaxNode& LastValueOf(const SyntaxNode& node) {
  return node.Is(SyntaxKind::kBlock) && !node.children.empty()
             ? LastValueOf(*node.children.back())
             : node;
}

}  // namespace dawn
