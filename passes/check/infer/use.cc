#include "passes/check/infer/use.h"

#include <algorithm>

#include "ir-schema/std_table.h"
#include "ir-schema/syntax/edition.h"
#include "passes/check/infer/types.h"

namespace dawn::check {
namespace {

bool MentionsEffect(Type type, int parameter) {
  Atoms<int> own = type->row.parameters;
  return type->has_parameter &&
         (std::binary_search(own.begin(), own.end(), parameter) ||
          std::any_of(
              type->arguments.begin(), type->arguments.end(),
              [&](Type part) { return MentionsEffect(part, parameter); }));
}

}  // namespace

Use Instantiate(Context& context, const Signature& signature, Span span) {
  Use use{signature, span};
  for (const Generic& generic : signature.generics.types) {
    if (generic.is_associated())
      use.waiting_types.push_back(static_cast<int>(use.arguments.types.size()));
    use.arguments.types.push_back(
        context.solver.NewType({span, "a type argument of", signature.name}));
  }
  for (const Generic& generic : signature.generics.effects) {
    if (generic.is_associated())
      use.waiting_effects.push_back(
          static_cast<int>(use.arguments.rows.size()));
    use.arguments.rows.push_back(context.solver.NewRow());
  }
  return use;
}

void SolveWaiting(Context& context, Use& use, bool is_last_chance) {
  const Generics& generics = use.signature.generics;
  auto subject_of = [&](const Generic& generic) -> Type {
    Type subject = use.arguments.types[generic.subject];
    if (is_last_chance)
      KnownType(context, context.build.Wildcard(subject), use.span,
                {"choosing an impl of ", generic.trait});
    return context.solver.Head(subject)->Is(TypeKind::kUnknown)
               ? nullptr
               : context.solver.Resolve(subject);
  };
  std::erase_if(use.waiting_types, [&](int index) {
    const Generic& generic = generics.types[index];
    Type subject = subject_of(generic);
    if (subject == nullptr) return false;
    Type type = context.declarations.AssociatedType(
        generic.trait, generic.member, subject, context.generics);
    // What was hinted before the subject was known has no say.
    context.solver.Fits(type, use.arguments.types[index]);
    context.solver.DefaultToNever(use.arguments.types[index]);
    use.arguments.types[index] = type;
    return true;
  });
  std::erase_if(use.waiting_effects, [&](int index) {
    const Generic& generic = generics.effects[index];
    Type subject = subject_of(generic);
    if (subject == nullptr) return false;
    context.solver.Close(use.arguments.rows[index]);
    use.arguments.rows[index] = context.declarations.AssociatedEffect(
        generic.trait, generic.member, subject, context.generics);
    return true;
  });
}

void FinishUse(Context& context, Use& use) {
  SolveAssociated(context, use, /*is_last_chance=*/true);
  for (const Row& row : use.arguments.rows) context.solver.Close(row);
  if (use.arguments.types.empty()) return;
  for (int i = 0; i < use.arguments.types.size(); ++i) {
    for (Symbol bound : use.signature.generics.types[i].bounds)
      context.deferred.Require(bound, use.arguments.types[i], use.span,
                               Phrase(use.signature.name));
  }
  if (use.signature.name == Std::kWithMem)
    context.deferred.memory_scopes.emplace_back(use.arguments.types[0],
                                                use.span);
  if (use.signature.name == Std::kToString)
    context.deferred.PreferDisplay(use.arguments.types[0], use.span);
}

Row RowOfCall(const Context& context, const Use& use) {
  const Signature& function = use.signature;
  Row row = use.arguments.Apply(function.row);
  // `!io` may stand over a variable, whose named effects the body still needs
  // answered (spec 6.6). One that is handed back is the caller's to answer
  // later.
  for (int i = 0; function.row.io && i < function.generics.effects.size();
       ++i) {
    if (!function.generics.effects[i].is_associated() &&
        !MentionsEffect(function.result, i) &&
        !context.module.Has(Feature::kIoCoversVariables))
      row.Add(use.arguments.rows[i]);
  }
  return context.solver.Resolve(row);
}

}  // namespace dawn::check
