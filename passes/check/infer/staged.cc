#include "passes/check/infer/staged.h"

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "ir-schema/std_table.h"
#include "passes/check/declare/bounds.h"
#include "passes/check/infer/effects.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/frame.h"
#include "passes/check/infer/literal.h"
#include "passes/check/infer/match.h"
#include "passes/check/infer/operator_traits.h"
#include "passes/check/infer/pattern.h"
#include "passes/check/infer/types.h"
#include "passes/check/infer/use.h"

namespace dawn::check {
namespace {

void OpenStagedFrame(Context& context, Frame::Kind kind, const Row& allowed) {
  context.frames.push_back({kind, nullptr, allowed, Describe(kind)});
}

// Closes the staged frame, and makes the construct's node of `children` and the
// `var`s that it carries.
TypedNode* CloseStagedFrame(Context& context, TypedKind kind, Type type,
                            const Use& use, TypedNodes children) {
  std::map<int64_t, const TypedNode*> carried =
      std::move(context.frames.back().carried);
  context.frames.pop_back();
  // Locals are numbered in the order of their declarations.
  for (const auto& [id, bind] : carried) {
    Type held = context.solver.Resolve(bind->type);
    if (!HasOperator(context, held, Std::kStagedVarTrait)) continue;
    ChargeOperator(context, Std::kVarOpen, held, use.span,
                   {"carrying ", bind->text});
    children.push_back(context.build.Node(
        TypedKind::kCarried, held,
        {Located(context, context.build.Use(bind), held, use.span)}));
  }
  TypedNode* node = context.build.Node(kind, type, children);
  context.build.SetArguments(*node, use.arguments.types, use.arguments.rows);
  return node;
}

}  // namespace

void Carry(Context& context, const Local& local, size_t frame, Span span) {
  // A staged frame inside another uses the outer one's cells.
  Frame& outermost = context.frames[local.frame + 1];
  Type type = context.solver.Resolve(local.bind->type);
  if (outermost.carried.emplace(LocalOf(*local.bind), local.bind).second)
    RequireImpl(context.module, NameOf(Std::kStagedVarTrait), type,
                context.generics, span,
                absl::StrCat("carrying ", Quoted(local.bind->text), " into ",
                             Describe(outermost.kind))
                    .c_str());
  if (std::optional<Row>& allowed = context.frames[frame].allowed;
      allowed && frame + 1 == context.frames.size())
    CheckAllowed(
        context, context.frames[frame], *allowed,
        UseOperator(context, Std::kVarGet, type, span).arguments.rows[0], span,
        Phrase(local.bind->text));
}

TypedNode* CheckStagedFor(Context& context, const ForSyntax& node,
                          TypedNode* source) {
  Type type = context.solver.Resolve(source->type);
  if (HasImpl(context.module, NameOf(Std::kIterTrait), type, context.generics))
    Error(context, Code::kAmbiguousName, node.source.span, Show(context, type),
          " has both `Iter` and `StagedIter`, so `for` cannot choose")
        .hint = "keep one of the two impls";
  context.deferred.Require(NameOf(Std::kStagedIterTrait), type,
                           node.source.span, "`for`");
  Use use = UseOperator(context, Std::kStagedFor, type, node.source.span);
  const Row& row = use.arguments.rows[0];
  Perform(context, row, node.source.span, "this staged `for`");

  OpenStagedFrame(context, Frame::Kind::kStagedFor, row);
  size_t outer = context.locals.OpenScope();
  TypedNode* pattern =
      BindPattern(context, node.pattern, use.arguments.types[1]);
  RequireIrrefutable(context, pattern, node.pattern.span, "for");
  TypedNode* body = Check(context, node.body, UnitType());
  ExpectUnit(context, body, node.body, "a loop's last value");
  context.locals.CloseScope(outer);
  return CloseStagedFrame(context, TypedKind::kStagedFor, UnitType(), use,
                          {pattern, source, body});
}

TypedNode* CheckStagedIf(Context& context, const IfSyntax& node,
                         TypedNode* condition, Type hint) {
  Type type = context.solver.Resolve(condition->type);
  context.deferred.Require(NameOf(Std::kStagedCondTrait), type,
                           node.condition.span, "`if`");
  Use use = UseOperator(context, Std::kStagedIf, type, node.condition.span);
  Row row = use.arguments.rows[0];
  Perform(context, row, node.condition.span, "this staged `if`");

  OpenStagedFrame(context, Frame::Kind::kStagedIf, row);
  TypedNodes arms = {nullptr, context.build.Unit()};
  Join join{hint, "branch"};
  if (node.else_branch.present()) {
    // A literal takes its type from the other arm.
    int first = IsNumberLiteral(LastValueOf(node.then_branch)) ? 1 : 0;
    for (int i : {first, 1 - first}) {
      const SyntaxNode& branch = i == 0 ? node.then_branch : node.else_branch;
      arms[i] = Check(context, branch, HintFor(context, join));
      AddTo(context, join, arms[i]->type, LastValueOf(branch).span);
    }
  } else {
    arms[0] = Check(context, node.then_branch, UnitType());
    ExpectUnit(context, arms[0], node.then_branch,
               "with no `else`, this value");
  }

  Type result = join.type == NeverType()
                    ? UnitType()
                    : context.solver.Resolve(
                          KnownType(context, context.build.Wildcard(join.type),
                                    node.span, "a staged `if`"));
  if (result != UnitType() && !result->has_error &&
      !RequireImpl(context.module, NameOf(Std::kStagedResultTrait), result,
                   context.generics, node.span, "the value of a staged `if`"))
    result = ErrorType();
  if (result != UnitType() && !result->has_error) {
    ChargeOperator(context, Std::kResultOpen, result, node.span,
                   "storing this value");
    for (TypedNode*& arm : arms) arm = Located(context, arm, result, node.span);
  }
  TypedNode* staged =
      CloseStagedFrame(context, TypedKind::kStagedIf, result, use,
                       {Located(context, condition, type, node.condition.span),
                        arms[0], arms[1]});
  return result->has_error ? Broken(context) : staged;
}

}  // namespace dawn::check
