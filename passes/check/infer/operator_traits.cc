#include "passes/check/infer/operator_traits.h"

#include "passes/check/declare/bounds.h"
#include "passes/check/infer/effects.h"
#include "passes/check/infer/position.h"

namespace dawn::check {

bool HasOperator(const Context& context, Type type, Std trait) {
  type = context.solver.Head(type);
  if (type->Is(TypeKind::kParameter))
    return HasImpl(context.module, NameOf(trait), type, context.generics);
  return type->Is(TypeKind::kNamed) &&
         context.declarations.FindImpl(NameOf(trait), type) != nullptr;
}

Use UseOperator(const Context& context, Std method, Type subject, Span span) {
  Use use{context.declarations.GetFunction(NameOf(method)), span, {{subject}}};
  context.declarations.CompleteArguments(use.signature.generics,
                                         context.generics, use.arguments);
  return use;
}

Use ChargeOperator(Context& context, Std method, Type subject, Span span,
                   Phrase source) {
  Use use = UseOperator(context, method, subject, span);
  context.deferred.Require(use.signature.owner, subject, span, source);
  Perform(context, use.arguments.rows[0], span, source);
  return use;
}

TypedNode* Located(Context& context, TypedNode* operand, Type type, Span span) {
  const Signature* located =
      context.declarations.FindFunction(NameOf(Std::kLocated));
  if (located == nullptr || !type->Is(TypeKind::kNamed) ||
      context.declarations.FindImpl(located->owner, type) == nullptr ||
      !HasImpl(context.module, located->owner, type, context.generics))
    return operand;
  return PlaceAt(context, span,
                 context.build.Node(TypedKind::kLocated, type, {operand}));
}

}  // namespace dawn::check
