#include "passes/check/infer/operator_traits.h"

#include <string>
#include <utility>

#include "passes/check/declare/bounds.h"
#include "passes/check/infer/effects.h"
#include "passes/check/infer/position.h"

namespace dawn::check {

bool HasOperator(const Context& context, Type type, Std trait) {
  type = context.solver.Head(type);
  Symbol name = NameOf(trait);
  if (type->Is(TypeKind::kParameter))
    return HasImpl(context.module, name, type, context.generics);
  return type->Is(TypeKind::kNamed) &&
         context.declarations.FindImpl(name, type) != nullptr;
}

Use UseOperator(const Context& context, Std method, Type subject, Span span) {
  Use use{context.declarations.GetFunction(NameOf(method)), span, {{subject}}};
  context.declarations.CompleteArguments(use.signature.generics,
                                         context.generics, use.arguments);
  return use;
}

TypedNode* BuildCall(Context& context, const Use& use, TypedNodes arguments) {
  return context.build.Call(use.signature.name,
                            use.arguments.Apply(use.signature.result),
                            std::move(arguments), use.arguments);
}

TypedNode* CallOperator(Context& context, Std method, Type subject,
                        TypedNodes arguments, Span span,
                        absl::string_view source) {
  Use use = UseOperator(context, method, subject, span);
  context.deferred.Require(use.signature.owner, subject, span,
                           std::string(source));
  Perform(context, use.arguments.rows[0], span, source);
  return BuildCall(context, use, std::move(arguments));
}

TypedNode* Located(Context& context, TypedNode* operand, Type type,
                   const Location& place) {
  const Signature* located =
      context.declarations.FindFunction(NameOf(Std::kLocated));
  if (located == nullptr || !type->Is(TypeKind::kNamed) ||
      context.declarations.FindImpl(located->owner, type) == nullptr ||
      !HasImpl(context.module, located->owner, type, context.generics))
    return operand;
  return BuildCall(context, {*located, {}, {{type}}},
                   {operand, PositionAt(context, place.line, place.column)});
}

TypedNode* Located(Context& context, TypedNode* operand, Type type, Span span) {
  return Located(context, operand, type, context.module.reporter.Locate(span));
}

}  // namespace dawn::check
