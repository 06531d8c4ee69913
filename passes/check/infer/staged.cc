#include "passes/check/infer/staged.h"

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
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

void UseCells(Context& context, TypedNode& node,
              const absl::flat_hash_map<int64_t, const TypedNode*>& cells) {
  for (TypedNode* child : node.children) UseCells(context, *child, cells);
  auto found = node.Is(TypedKind::kLocal) || node.Is(TypedKind::kAssign)
                   ? cells.find(node.value)
                   : cells.end();
  if (found == cells.end()) return;
  const TypedNode& opening = *found->second;
  Type type = opening[1]->arguments.types[0];
  context.build.set_line(node.line);
  TypedNodes arguments = {context.build.Use(opening[0])};
  if (node.Is(TypedKind::kAssign))
    arguments.push_back(
        Located(context, node[0], type, Location{"", node.line, 1}));
  node = *BuildCall(
      context,
      UseOperator(context,
                  node.Is(TypedKind::kLocal) ? Std::kVarGet : Std::kVarSet,
                  type, {}),
      arguments);
}

// Closes the staged frame. Appends `calls` to `statements`, between opening a
// cell for each carried `var` and reading it back.
void CloseStagedFrame(Context& context, const TypedNodes& calls, Span span,
                      TypedNodes& statements) {
  std::map<int64_t, const TypedNode*> carried =
      std::move(context.frames.back().carried);
  context.frames.pop_back();
  absl::flat_hash_map<int64_t, const TypedNode*> cells;
  TypedNodes read_backs;
  // Locals are numbered in the order of their declarations.
  for (const auto& [id, bind] : carried) {
    Type type = context.solver.Resolve(bind->type);
    if (!HasOperator(context, type, Std::kStagedVarTrait)) continue;
    TypedNode* cell = context.build.Temporary(
        CallOperator(context, Std::kVarOpen, type,
                     {Located(context, context.build.Use(bind), type, span)},
                     span, "carrying " + Quoted(bind->text)),
        statements);
    cells[id] = statements.back();
    read_backs.push_back(context.build.Node(
        TypedKind::kAssign, UnitType(),
        {BuildCall(context, UseOperator(context, Std::kVarGet, type, span),
                   {context.build.Use(cell)})},
        id, bind->text));
  }
  for (TypedNode* call : calls)
    UseCells(context, *statements.emplace_back(call), cells);
  statements.insert(statements.end(), read_backs.begin(), read_backs.end());
}

}  // namespace

void Carry(Context& context, const Local& local, size_t frame, Span span) {
  // A staged frame inside another uses the outer one's cells.
  Frame& outermost = context.frames[local.frame + 1];
  Type type = context.solver.Resolve(local.bind->type);
  if (outermost.carried.emplace(local.bind->value, local.bind).second)
    RequireImpl(context.module, NameOf(Std::kStagedVarTrait), type,
                context.generics, span,
                absl::StrCat("carrying ", Quoted(local.bind->text), " into ",
                             Describe(outermost.kind)));
  if (std::optional<Row>& allowed = context.frames[frame].allowed;
      allowed && frame + 1 == context.frames.size())
    CheckAllowed(
        context, context.frames[frame], *allowed,
        UseOperator(context, Std::kVarGet, type, span).arguments.rows[0], span,
        Quoted(local.bind->text));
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
  TypedNodes statements;
  TypedNode* held = context.build.Temporary(source, statements);

  OpenStagedFrame(context, Frame::Kind::kStagedFor, row);
  size_t outer = context.locals.OpenScope();
  TypedNode* item = context.build.Bind(use.arguments.types[1]);
  TypedNode* pattern = BindPattern(context, node.pattern, item->type);
  RequireIrrefutable(context, pattern, node.pattern.span, "for");
  TypedNode* body = Check(context, node.body, UnitType());
  ExpectUnit(context, body, node.body, "a loop's last value");
  context.locals.CloseScope(outer);
  TypedNode* lambda = context.build.Lambda(
      {item},
      context.build.Block({context.build.Let(pattern, context.build.Use(item))},
                          body),
      UnitType(), row);
  CloseStagedFrame(context,
                   {BuildCall(context, use, {context.build.Use(held), lambda})},
                   node.source.span, statements);
  return context.build.Block(statements, context.build.Unit());
}

TypedNode* CheckStagedIf(Context& context, const IfSyntax& node,
                         TypedNode* condition, Type hint) {
  Type type = context.solver.Resolve(condition->type);
  context.deferred.Require(NameOf(Std::kStagedCondTrait), type,
                           node.condition.span, "`if`");
  Use use = UseOperator(context, Std::kStagedIf, type, node.condition.span);
  Row row = use.arguments.rows[0];
  Perform(context, row, node.condition.span, "this staged `if`");
  TypedNodes statements;
  TypedNode* held = context.build.Temporary(condition, statements);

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
  bool has_slot = result != UnitType() && !result->has_error;
  TypedNodes calls;
  TypedNode* slot = nullptr;
  if (has_slot) {
    slot = context.build.Temporary(
        CallOperator(context, Std::kResultOpen, result, {}, node.span,
                     "storing this value"),
        calls);
    for (TypedNode*& arm : arms)
      arm = BuildCall(
          context, UseOperator(context, Std::kResultSet, result, node.span),
          {context.build.Use(slot), Located(context, arm, result, node.span)});
  }
  calls.push_back(BuildCall(
      context, use,
      {Located(context, context.build.Use(held), type, node.condition.span),
       context.build.Lambda({}, arms[0], UnitType(), row),
       context.build.Lambda({}, arms[1], UnitType(), row)}));
  CloseStagedFrame(context, calls, node.condition.span, statements);
  if (result->has_error) return Broken(context);
  return context.build.Block(
      statements, has_slot ? BuildCall(context,
                                       UseOperator(context, Std::kResultGet,
                                                   result, node.span),
                                       {context.build.Use(slot)})
                           : context.build.Unit());
}

}  // namespace dawn::check
