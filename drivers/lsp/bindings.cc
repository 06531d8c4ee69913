#include "drivers/lsp/bindings.h"

#include "ir-schema/syntax/views.h"

namespace dawn {

const Binding* Bindings::At(int offset) const {
  auto found = all_.find(offset);
  return found == all_.end() ? nullptr : &found->second;
}

void Bindings::Read(const SyntaxNode& node) {
  using Kind = Binding::Kind;
  switch (node.kind) {
    case SyntaxKind::kLet: {
      LetSyntax let(node);
      bool is_alone = let.pattern.Is(SyntaxKind::kBindingPattern);
      AddPattern(let.pattern, {.kind = let.is_mutable ? Kind::kVar : Kind::kLet,
                               .is_typed = let.type.present(),
                               .value = is_alone ? &let.initializer : nullptr});
      break;
    }
    case SyntaxKind::kFor:
      AddPattern(ForSyntax(node).pattern, {Kind::kLoop});
      break;
    case SyntaxKind::kArm:
      AddPattern(ArmSyntax(node).pattern, {Kind::kArm});
      break;
    case SyntaxKind::kLambda:
      AddParameters(LambdaSyntax(node).parameters, false);
      break;
    case SyntaxKind::kFunction: {
      FunctionSyntax function(node);
      AddParameters(
          function.parameters,
          !function.body.present() || function.body.Is(SyntaxKind::kExtern));
      break;
    }
    case SyntaxKind::kHandlerArm:
      if (HandlerArmSyntax arm(node); arm.continuation.present())
        Add({Kind::kParameter, arm.continuation.span});
      break;
    case SyntaxKind::kAssign:
      assigned_.insert(AssignSyntax(node).name.span.begin);
      break;
    default:
      break;
  }
  for (const SyntaxNode* child : node.children) {
    if (node.Is(SyntaxKind::kBlock) && child->Is(SyntaxKind::kFunction))
      Add({Kind::kFunction, FunctionSyntax(*child).name.span, true});
    Read(*child);
  }
}

void Bindings::AddPattern(const SyntaxNode& pattern, Binding like) {
  if (pattern.Is(SyntaxKind::kFieldPattern))
    like.is_field_name =
        LabelledSyntax(pattern).item.span.begin == pattern.span.begin;
  if (pattern.Is(SyntaxKind::kBindingPattern) ||
      (pattern.Is(SyntaxKind::kRestPattern) && !pattern.text.empty())) {
    like.span = NameIndex::Tail(pattern.span, pattern.text.str());
    Add(like);
  }
  for (const SyntaxNode* part : pattern.children) AddPattern(*part, like);
}

void Bindings::AddParameters(const SyntaxNode& parameters, bool is_bodiless) {
  for (const SyntaxNode* parameter : parameters.children)
    Add({.kind = Binding::Kind::kParameter,
         .span = parameter->span,
         .is_typed = ParameterSyntax(*parameter).type.present(),
         .is_bodiless = is_bodiless});
}

}  // namespace dawn
