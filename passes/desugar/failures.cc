// The forms that test for a failure, and then leave or panic.
#include "absl/strings/str_cat.h"
#include "passes/desugar/forms.h"

namespace dawn::desugar {

// `x!` is `expect(x, message, position)`.
TypedNode* LowerUnwrap(Context& context, const TypedNode& node) {
  TypedBuilder& build = context.build;
  auto [operand, callee, tells_column] = UnwrapNode(node);
  Location place = context.places.Of(node);
  TypedNode* message =
      build.String(callee.empty() ? "unwrapped None"
                                  : absl::StrCat("unwrapped None from ",
                                                 callee.str(), "()"));
  return build.Call(
      Std::kExpect, node.type,
      {operand, message,
       build.Position(place.line, tells_column ? place.column : 0)},
      {{node.type}});
}

// `x?` is `match x { Ok(value) -> value, Err(error) -> return Err(error) }`.
TypedNode* LowerPropagate(Context& context, const TypedNode& node) {
  TypedBuilder& build = context.build;
  PropagateNode propagate(node);
  Type type = propagate.operand->type;
  bool is_option = type->name == Std::kOption;
  int success = PositionOf(is_option ? Std::kSome : Std::kOk);
  int failure = PositionOf(is_option ? Std::kNone : Std::kErr);
  TypedNodes value =
      build.BindAll(context.declarations.FieldsOf(type, success));
  TypedNodes error =
      build.BindAll(context.declarations.FieldsOf(type, failure));
  TypedNode* failed =
      build.Construct(propagate.leaves_with, failure, build.UseAll(error));
  return build.Match(
      node.type, propagate.operand,
      {build.Arm(build.ConstructorPattern(type, success, value),
                 build.Use(value.at(0))),
       build.Arm(build.ConstructorPattern(type, failure, error),
                 propagate.exit ? build.Exit(*propagate.exit, failed)
                                : build.Return(failed))});
}

TypedNode* ExpandAssert(Context& context, const TypedNode& node) {
  TypedBuilder& build = context.build;
  AssertNode assertion(node);
  TypedNodes statements;
  TypedNodes message = {build.String(
      absl::StrCat("assertion failed: ", assertion.source_text.str()))};
  if (assertion.shows_sides) {
    // Each side runs once, for both the comparison and the message.
    BinaryNode comparison(*assertion.condition);
    TypedNodes sides = {build.Temporary(comparison.left, statements),
                        build.Temporary(comparison.right, statements)};
    build.SetChildren(*assertion.condition, build.UseAll(sides));
    auto show = [&](const TypedNode* side) {
      return context.CallMethod(Std::kShow, comparison.compared,
                                {build.Use(side)});
    };
    message.insert(message.end(), {build.String(" (left: "), show(sides[0]),
                                   build.String(", right: "), show(sides[1]),
                                   build.String(")")});
  }
  TypedNode* fail =
      build.Call(Std::kPanic, NeverType(),
                 {build.Concatenate(message), assertion.position});
  return build.Block(statements, build.If(UnitType(), assertion.condition,
                                          build.Unit(), fail));
}

}  // namespace dawn::desugar
