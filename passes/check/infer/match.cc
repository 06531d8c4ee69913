#include "passes/check/infer/match.h"

#include <cstddef>
#include <string>
#include <utility>

#include "absl/strings/str_join.h"
#include "ir-schema/typed/views.h"
#include "passes/check/exhaustiveness/exhaustiveness.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/pattern.h"
#include "passes/check/infer/types.h"

namespace dawn::check {

TypedNode* CheckMatch(Context& context, const MatchSyntax& node, Type hint) {
  TypedNode* subject = Check(context, node.subject);
  Type type = subject->type;
  bool never_matches = Head(context, subject) == NeverType();
  if (Head(context, subject)->Is(TypeKind::kFunction))
    Error(context, Code::kBadPattern, node.subject.span,
          "a function cannot be matched")
        .hint = "call it, and match the result";
  Join join{hint, "arm"};
  TypedNodes arms;
  bool has_sound_patterns = true;
  for (const SyntaxNode* written : node.arms) {
    if (written->Is(SyntaxKind::kError)) {
      has_sound_patterns = false;
      AddTo(context, join, Check(context, *written)->type, written->span);
      continue;
    }
    ArmSyntax arm(*written);
    size_t outer = context.locals.OpenScope();
    size_t errors_before = ErrorCount(context);
    TypedNode* pattern =
        BindPattern(context, arm.pattern, never_matches ? ErrorType() : type);
    has_sound_patterns =
        has_sound_patterns && ErrorCount(context) == errors_before;
    TypedNode* guard = arm.guard.present() ? CheckAs(context, arm.guard,
                                                     BoolType(), "as a guard")
                                           : context.build.None();
    TypedNode* body = Check(context, arm.body, HintFor(context, join));
    context.locals.CloseScope(outer);
    AddTo(context, join, body->type, arm.body.span);
    arms.push_back(context.build.Node(TypedKind::kArm, body->type,
                                      {pattern, guard, body}));
  }
  if (never_matches) return subject;
  TypedNode* match = context.build.Match(join.type, subject, arms);
  if (has_sound_patterns)
    context.deferred.matches.push_back(
        {match,
         {node.span.begin, node.subject.span.end},
         nullptr,
         node.span.end});
  return match;
}

void RequireIrrefutable(Context& context, TypedNode* pattern, Span span,
                        const char* keyword) {
  if (pattern->Is(TypedKind::kBind) || pattern->Is(TypedKind::kWildcard))
    return;
  context.deferred.matches.push_back(
      {context.build.Node(TypedKind::kMatch, UnitType(),
                          {context.build.Wildcard(pattern->type),
                           context.build.Arm(pattern, context.build.Unit())}),
       span, keyword});
}

void CheckExhaustive(Context& context, const PendingMatch& pending) {
  MatchNode match(*pending.match);
  Type type = context.solver.Resolve(match.subject->type);
  TypedNodes patterns;
  for (const TypedNode* node : match.arms) {
    ArmNode arm(*node);
    FinishNodes(context, *arm.pattern);
    if (arm.guard == nullptr) patterns.push_back(arm.pattern);
  }
  Coverage coverage = FindUncovered(context.declarations, type, patterns);
  if (coverage.is_too_complex) {
    Error(context, Code::kTooComplex, pending.span,
          "pattern analysis exceeded its complexity budget")
        .hint =
        "simplify the nested alternatives, or split this into smaller matches";
  } else if (!coverage.missing.empty()) {
    std::string examples =
        absl::StrJoin(coverage.missing, ", ",
                      [](std::string* out, const std::string& example) {
                        *out += Quoted(example);
                      });
    if (pending.keyword != nullptr) {
      Error(context, Code::kNotExhaustive, pending.span, "a `", pending.keyword,
            "` pattern must match every value, and this one misses ", examples)
          .hint = "use `match`";
    } else {
      context.index.NoteMissingArms(context.declarations,
                                    {pending.span.begin, pending.end}, type,
                                    patterns);
      Error(context, Code::kNotExhaustive, pending.span,
            "this `match` has no arm for ", examples)
          .hint = patterns.size() < match.arms.size()
                      ? "an arm with a guard does not count: add one without"
                      : "add the missing arms, or a last `_ ->`";
    }
  }
}

}  // namespace dawn::check
