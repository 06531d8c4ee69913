#include "passes/check/infer/types.h"

#include <vector>

#include "ir-schema/std_table.h"
#include "ir-schema/syntax/views.h"
#include "passes/check/declare/bounds.h"
#include "passes/check/declare/handler_hint.h"
#include "passes/check/declare/resolve_type.h"
#include "passes/check/declare/speller.h"

namespace dawn::check {

Type ResolveType(Context& context, const SyntaxNode& node) {
  return ResolveType(context.module, node, {&context.generics});
}

Type SeenThrough(const Context& context, Type type) {
  type = context.solver.Resolve(type);
  for (Type target = nullptr;
       (target = context.declarations.TargetOf(type)) != nullptr &&
       ModuleOf(type->name) == context.module.source.module;)
    type = target;
  return type;
}

Type KnownType(Context& context, const TypedNode* node, Span span,
               Phrase purpose) {
  Type type = Head(context, node);
  if (!type->Is(TypeKind::kUnknown)) return type;
  Error(context, Code::kCannotInfer, span,
        "the type of this must be known here, for ", purpose.str())
      .hint = "state the type where it is bound, as in `(x: Int) => ...`";
  context.solver.Fits(type, ErrorType());
  return ErrorType();
}

void Expect(Context& context, const TypedNode* node, Type expected, Span span,
            Phrase place) {
  if (context.solver.Fits(node->type, expected)) return;
  Type actual = context.solver.Resolve(node->type);
  expected = context.solver.Resolve(expected);
  if (actual->has_error || expected->has_error) return;
  Diagnostic& error = Error(context, Code::kTypeMismatch, span, "expected ",
                            Show(context, expected), " ", place.str(),
                            ", but this is ", Show(context, actual));
  if (actual == IntType() && expected == FloatType()) {
    error.hint = "convert it with `to_float`";
  } else if (expected == StringType() && actual != UnitType() &&
             HasImpl(context.module, NameOf(Std::kShowTrait), actual,
                     context.generics) &&
             actual->arguments.empty()) {
    error.hint = "convert it with `to_string`, or interpolate it";
  } else if (actual->name == Std::kOption && actual->arguments[0] == expected) {
    error.hint =
        "it may be `None`: `match` on it, or use `?`, `!` or `unwrap_or`";
  } else if ((expected->name == Std::kOption ||
              expected->name == Std::kResult) &&
             expected->arguments[0] == actual) {
    error.hint = expected->name == Std::kOption ? "wrap it in `Some`"
                                                : "wrap it in `Ok`";
  } else if (actual->Is(TypeKind::kFunction) &&
             actual->arguments == expected->arguments) {
    error.hint = "a function fits only where each of its effects is allowed";
    if (Row missing = actual->row.Without(expected->row);
        !missing.labels.empty() && (expected->row.io || !actual->row.io))
      error.hint += ": " + HowToHandle(context.module, missing, expected->row);
  } else if (actual->name == Std::kOption && expected == BoolType()) {
    error.hint = "`match` on it, or compare it with `None`";
  } else if (actual == UnitType() && expected->name == Std::kMap &&
             context.module.reporter.TextOf(span) == "{}") {
    Speller speller(context.module.scope);
    error.hint = speller.Write(speller.Member(StdModuleFor("Map"), "empty()"));
  } else if (Show(context, actual) == Show(context, expected)) {
    error.hint = "these are different types with the same name";
  }
}

void ExpectUnit(Context& context, const TypedNode* node,
                const SyntaxNode& syntax, absl::string_view what,
                const char* hint) {
  if (context.solver.Fits(node->type, UnitType()) ||
      context.solver.Resolve(node->type)->has_error)
    return;

  Error(context, Code::kUnusedValue, LastValueOf(syntax).span, what, " is ",
        Show(context, node->type), ", and nothing uses it")
      .hint = *hint != '\0' ? hint
              : Head(context, node)->name == Std::kResult
                  ? "handle the failure with `match` or `?`, or drop it with "
                    "`let _ = ...`"
                  : "to drop it, write `let _ = ...`";
  context.solver.Fits(node->type, ErrorType());
}

bool GainsEffectVariable(Context& context, Type narrow, Type wide) {
  return !context.generics.effects.empty() &&
         context.solver.Resolve(wide)->has_parameter &&
         !context.solver.Matches(wide, narrow);
}

Type HintFor(const Context& context, const Join& join) {
  bool has_hint = join.hint != nullptr &&
                  !context.solver.Head(join.hint)->Is(TypeKind::kUnknown);
  return has_hint || join.type == NeverType() ? join.hint : join.type;
}

void AddTo(Context& context, Join& join, Type type, Span span) {
  type = context.solver.Head(type);
  Type so_far = context.solver.Head(join.type);
  // It may fit what is there already.
  if (so_far != NeverType() && context.solver.Fits(type, so_far)) return;
  // Two functions meet in one with the effects of both.
  if (type->Is(TypeKind::kFunction) && so_far->Is(TypeKind::kFunction)) {
    TypeData wider = *type;
    wider.row.Add(so_far->row);
    type = Intern(wider);
  }
  // Otherwise it takes in the earlier ones, or the hint takes in all.
  if (context.solver.Fits(so_far, type)) {
    join.type = type;
  } else if (join.hint != nullptr && context.solver.Fits(so_far, join.hint) &&
             context.solver.Fits(type, join.hint)) {
    join.type = join.hint;
  } else {
    if (!context.solver.Resolve(type)->has_error &&
        !context.solver.Resolve(so_far)->has_error)
      Error(context, Code::kTypeMismatch, span, "this ", join.what, " is ",
            Show(context, type), ", but the one before is ",
            Show(context, so_far));
    join.type = ErrorType();
  }
}

void Settle(Context& context, int first_unknown, size_t errors_before) {
  std::vector<Solver::Origin> origins = context.solver.Settle(first_unknown);
  if (origins.empty() || ErrorCount(context) > errors_before) return;
  const Solver::Origin& origin = origins[0];
  Error(context, Code::kCannotInfer, origin.span, "nothing here says what ",
        origin.what,
        origin.owner.empty() ? "" : " " + Quoted(ShortName(origin.owner)),
        " is")
      .hint =
      "state the type, as in `let xs: List[Int] = []` or `(x: Int) => ...`";
}

void FinishNodes(Context& context, TypedNode& node) {
  node.type = context.solver.Resolve(node.type);
  for (Type& type : node.arguments.types) type = context.solver.Resolve(type);
  for (Row& row : node.arguments.rows) row = context.solver.Resolve(row);
  for (TypedNode* child : node.children) {
    if (!child->has_span()) child->span = node.span;
    FinishNodes(context, *child);
  }
}

}  // namespace dawn::check
