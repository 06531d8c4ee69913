#include "passes/check/infer/control.h"

#include <algorithm>
#include <cstddef>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "ir-schema/std_table.h"
#include "passes/check/declare/bounds.h"
#include "passes/check/declare/speller.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/frame.h"
#include "passes/check/infer/match.h"
#include "passes/check/infer/operator_traits.h"
#include "passes/check/infer/pattern.h"
#include "passes/check/infer/staged.h"
#include "passes/check/infer/types.h"
#include "passes/lib/diagnostics/hints.h"

namespace dawn::check {
namespace {

TypedNode* CheckLoopBody(Context& context, const SyntaxNode& node, int& label) {
  label = context.build.NewId();
  // The next label is the one that `continue` exits.
  context.build.NewId();
  context.frames.back().loops.push_back(label);
  TypedNode* body = Check(context, node, UnitType());
  context.frames.back().loops.pop_back();
  ExpectUnit(context, body, node, "a loop's last value");
  return body;
}

// What `keyword` leaves the innermost frame with. Null after a diagnostic.
Type LeavingType(Context& context, absl::string_view keyword, Span span) {
  const Frame& frame = context.frames.back();
  if (frame.result != nullptr &&
      !context.solver.Head(frame.result)->Is(TypeKind::kUnknown))
    return context.solver.Head(frame.result);
  if (frame.is_staged()) {
    Error(context, Code::kBadJump, span, keyword, " cannot leave ",
          Describe(frame.kind));
  } else if (frame.kind == Frame::Kind::kComptime || frame.is_test) {
    Error(context, Code::kBadJump, span, keyword, " leaves a function, and ",
          frame.owner.str(), " is not one");
  } else if (frame.kind == Frame::Kind::kBody) {
    Error(context, Code::kBadJump, span, keyword, " needs the result type of ",
          frame.owner.str())
        .hint = "state it with `-> Type`";
  } else {
    Error(context, Code::kBadJump, span, keyword, " leaves ",
          Describe(frame.kind), ", whose result type is not known here")
        .hint =
        "give it a context that states the type, such as an annotated `let`";
  }
  return nullptr;
}

// For a `?` on a value of `type`, in a function that gives `result`.
std::string HowToConvert(const Context& context, const SyntaxNode& operand,
                         Type type, Type result) {
  if (result->name != Std::kOption && result->name != Std::kResult)
    return "`match` on it instead, or change the result type";
  Speller speller(context.module.scope);
  std::string value = Abridged(context.module.reporter.TextOf(operand.span));
  std::string call;
  if (type->name == Std::kOption) {
    call = absl::StrCat(speller.Member(StdModuleFor("Option"), "ok_or"), "(",
                        value, ", ...)?");
  } else if (result->name == Std::kOption) {
    call = absl::StrCat(speller.Member(StdModuleFor("Result"), "ok"), "(",
                        value, ")?");
  } else {
    call = absl::StrCat(speller.Member(StdModuleFor("Result"), "map_err"), "(",
                        value, ", error => ...)?");
  }
  return "`?` converts nothing: " + speller.Write(call);
}

}  // namespace

TypedNode* CheckIf(Context& context, const IfSyntax& node, Type hint) {
  TypedNode* condition = Check(context, node.condition, BoolType());
  if (HasOperator(context, condition->type, Std::kStagedCondTrait))
    return CheckStagedIf(context, node, condition, hint);
  Expect(context, condition, BoolType(), node.condition.span, "as a condition");
  if (!node.else_branch.present()) {
    size_t errors_before = ErrorCount(context);
    TypedNode* branch = Check(
        context, node.then_branch,
        hint != nullptr && hint->Is(TypeKind::kError) ? hint : UnitType());
    bool wants_value =
        hint != nullptr && hint != UnitType() && !hint->Is(TypeKind::kUnknown);
    ExpectUnit(context, branch, node.then_branch, "with no `else`, this value",
               wants_value
                   ? "add an `else`, so that the `if` has a value either way"
                   : "");
    return context.build.If(
        ErrorCount(context) > errors_before ? ErrorType() : UnitType(),
        condition, branch, context.build.Unit());
  }
  Join join{hint, "branch"};
  TypedNodes children = {condition};
  for (const SyntaxNode* branch : {&node.then_branch, &node.else_branch}) {
    children.push_back(Check(context, *branch, HintFor(context, join)));
    AddTo(context, join, children.back()->type, LastValueOf(*branch).span);
  }
  return context.build.Node(TypedKind::kIf, join.type, children);
}

TypedNode* CheckWhile(Context& context, const WhileSyntax& node) {
  TypedNode* condition =
      CheckAs(context, node.condition, BoolType(), "as a condition");
  int label = 0;
  TypedNode* body = CheckLoopBody(context, node.body, label);
  return context.build.Node(TypedKind::kWhile, UnitType(), {condition, body},
                            label);
}

TypedNode* CheckFor(Context& context, const ForSyntax& node) {
  bool is_range = node.upper_bound.present();
  size_t errors_before = ErrorCount(context);
  TypedNode* first =
      is_range ? CheckAs(context, node.source, IntType(), "as a bound")
               : Check(context, node.source);
  TypedNodes children = {first};
  Type item = IntType();
  if (is_range) {
    children.push_back(
        ErrorCount(context) > errors_before
            ? Check(context, node.upper_bound)
            : CheckAs(context, node.upper_bound, IntType(), "as a bound"));
  } else {
    Type source = context.solver.Resolve(
        KnownType(context, first, node.source.span, "`for`"));
    if (source == NeverType()) return first;
    if (HasOperator(context, source, Std::kStagedIterTrait))
      return CheckStagedFor(context, node, first);
    bool iterates = !source->Is(TypeKind::kError) &&
                    RequireImpl(context.module, NameOf(Std::kIterTrait), source,
                                context.generics, node.source.span, "`for`");
    if (iterates && source->has_unknown)
      context.deferred.Require(NameOf(Std::kIterTrait), source,
                               node.source.span, "`for`");

    item = iterates ? context.declarations.AssociatedType(
                          NameOf(Std::kIterTrait), PositionOf(Std::kIterItem),
                          source, context.generics)
                    : ErrorType();
  }
  size_t outer = context.locals.OpenScope();
  TypedNode* pattern = BindPattern(context, node.pattern, item);
  children.insert(children.begin(), pattern);
  RequireIrrefutable(context, pattern, node.pattern.span, "for");
  int label = 0;
  children.push_back(CheckLoopBody(context, node.body, label));
  context.locals.CloseScope(outer);
  return context.build.Node(is_range ? TypedKind::kForRange : TypedKind::kFor,
                            UnitType(), children, label);
}

TypedNode* CheckLoopJump(Context& context, const SyntaxNode& node) {
  const char* keyword = node.Is(SyntaxKind::kBreak) ? "`break`" : "`continue`";
  const Frame& frame = context.frames.back();
  if (!frame.loops.empty())
    return context.build.Exit(
        frame.loops.back() + (node.Is(SyntaxKind::kBreak) ? 0 : 1),
        context.build.Unit());
  if (frame.is_abandoned()) return Broken(context);
  if (std::any_of(context.frames.begin(), context.frames.end(),
                  [](const Frame& outer) { return !outer.loops.empty(); })) {
    Error(context, Code::kBadJump, node.span, keyword, " cannot leave ",
          Describe(frame.kind));
  } else {
    Error(context, Code::kBadJump, node.span, keyword, " is not inside a loop");
  }
  return Broken(context);
}

TypedNode* CheckReturn(Context& context, const OperandSyntax& node) {
  Frame::Kind kind = context.frames.back().kind;
  Type result = nullptr;
  if (kind == Frame::Kind::kWithRest || kind == Frame::Kind::kHandlerArm ||
      kind == Frame::Kind::kHandlerRest) {
    Error(context, Code::kBadJump, node.span, "`return` cannot leave ",
          Describe(kind))
        .hint = "make the value the last expression instead";
  } else {
    result = LeavingType(context, "`return`", node.span);
  }
  TypedNode* value = node.operand.present()
                         ? Check(context, node.operand,
                                 result != nullptr ? result : ErrorType())
                         : context.build.Unit();
  if (result == nullptr) return Broken(context);
  Expect(context, value, result,
         node.operand.present() ? node.operand.span : node.span,
         "after `return`");
  return context.build.Node(TypedKind::kReturn, NeverType(), {value});
}

TypedNode* CheckPropagate(Context& context, const OperandSyntax& node) {
  TypedNode* operand = Check(context, node.operand);
  Type type = KnownType(context, operand, node.operand.span, "`?`");
  if (type == NeverType() || type->Is(TypeKind::kError)) return operand;
  Span mark{node.span.end - 1, node.span.end};
  if (type->name != Std::kOption && type->name != Std::kResult) {
    Error(context, Code::kBadOperand, mark,
          "`?` works on `Option` or `Result`, not on ", Show(context, type));
    return Broken(context);
  }
  Type result = LeavingType(context, "`?`", mark);
  if (result != nullptr && !result->has_error) {
    if (result->name != type->name) {
      Error(context, Code::kTypeMismatch, mark, "`?` would leave with ",
            type->name == Std::kOption ? "`None`" : "an `Err`",
            ", but the result here is ", Show(context, result))
          .hint = HowToConvert(context, node.operand, type, result);
    } else if (type->name == Std::kResult &&
               !context.solver.Fits(type->arguments[1], result->arguments[1])) {
      Error(context, Code::kTypeMismatch, mark,
            "`?` would leave with an error of ",
            Show(context, type->arguments[1]), ", but the result here is ",
            Show(context, result))
          .hint = HowToConvert(context, node.operand, type, result);
    }
  }
  TypedNode* propagate =
      context.build.Node(TypedKind::kPropagate, type->arguments[0], {operand},
                         context.frames.back().exit);
  context.build.SetArguments(*propagate,
                             {result != nullptr ? result : ErrorType()});
  context.frames.back().is_left_early = true;
  return propagate;
}

}  // namespace dawn::check
