// `while` and `for` become a LOOP between the labels of `break` and `continue`.
#include "passes/desugar/forms.h"

namespace dawn::desugar {
namespace {

struct Turn {
  TypedNode* is_done;
  // Binds the loop's pattern. May be null, as may `advance`.
  TypedNode* prepare;
  TypedNode* body;
  // `continue` does not skip it.
  TypedNode* advance;
};

TypedNode* Repeat(TypedBuilder& build, LoopLabels labels, const Turn& turn) {
  TypedNodes steps = {build.If(UnitType(), turn.is_done,
                               build.Exit(labels.on_break, build.Unit()),
                               build.Unit())};
  if (turn.prepare != nullptr) steps.push_back(turn.prepare);
  steps.push_back(build.Label(UnitType(), labels.on_continue, turn.body));
  if (turn.advance != nullptr) steps.push_back(turn.advance);
  return build.Label(UnitType(), labels.on_break,
                     build.Loop(build.Block(steps, build.Unit())));
}

}  // namespace

TypedNode* LowerWhile(Context& context, const TypedNode& node) {
  WhileNode loop(node);
  return Repeat(
      context.build, loop.labels,
      {.is_done = context.build.Not(loop.condition), .body = loop.body});
}

TypedNode* LowerFor(Context& context, const TypedNode& node) {
  TypedBuilder& build = context.build;
  ForNode loop(node);
  TypedNodes statements;
  TypedNode* source = build.Temporary(loop.source, statements);
  TypedNode* start =
      context.CallMethod(Std::kIterStart, source->type, {build.Use(source)});
  TypedNode* cursor = build.Bind(start->type);
  statements.push_back(build.Let(cursor, start, /*is_mutable=*/true));
  auto at_cursor = [&](Std method) {
    return context.CallMethod(method, source->type,
                              {build.Use(source), build.Use(cursor)});
  };
  Turn turn{.is_done = at_cursor(Std::kIterDone),
            .prepare = build.Let(loop.pattern, at_cursor(Std::kIterGet)),
            .body = loop.body,
            .advance = build.Assign(cursor, at_cursor(Std::kIterNext))};
  return build.Block(statements, Repeat(build, loop.labels, turn));
}

TypedNode* LowerForRange(Context& context, const TypedNode& node) {
  TypedBuilder& build = context.build;
  ForRangeNode loop(node);
  TypedNode* index = build.Bind(IntType());
  TypedNodes statements = {build.Let(index, loop.first, /*is_mutable=*/true)};
  TypedNode* end = build.Temporary(loop.end, statements);
  Turn turn{
      .is_done = build.Not(build.Prim(Primitive::kIntLess, BoolType(),
                                      {build.Use(index), build.Use(end)})),
      .prepare = build.Let(loop.pattern, build.Use(index)),
      .body = loop.body,
      .advance =
          build.Assign(index, build.Prim(Primitive::kIntAdd, IntType(),
                                         {build.Use(index), build.Int(1)}))};
  return build.Block(statements, Repeat(build, loop.labels, turn));
}

}  // namespace dawn::desugar
