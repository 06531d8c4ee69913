// `if`, loops, jumps, `?` and postfix `!` (spec 4.6, 4.7, 4.9, 8).
#include <algorithm>

#include "passes/check/infer/context.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

// Where the value of a branch is written.
Span ValueSpan(const SyntaxNode& node) {
  return node.Is(SyntaxKind::kBlock) && !node.children.empty()
             ? ValueSpan(*node.children.back())
             : node.span;
}

// " from f()" for a call, as the message of a failed `!` has it.
std::string Provenance(const SyntaxNode& node) {
  if (!node.Is(SyntaxKind::kCall)) return "";
  const SyntaxNode& callee = node[0];
  if (callee.Is(SyntaxKind::kValueName))
    return absl::StrCat(" from ", callee.text.str(), "()");
  if (!callee.Is(SyntaxKind::kDot)) return "";
  bool has_name = callee[0].Is(SyntaxKind::kValueName) ||
                  callee[0].Is(SyntaxKind::kUpperName);
  return absl::StrCat(" from ", has_name ? callee[0].text.str() + "." : "",
                      callee[1].text.str(), "()");
}

}  // namespace

TypedNode* BodyChecker::CheckIf(Syntax node, Type hint) {
  Node* condition = Check(node[0], BoolType());
  if (HasOperator(condition->type, "StagedCond"))
    return CheckStagedIf(node, condition, hint);
  Expect(condition, BoolType(), node[0].span, "as a condition");
  if (!node[2].present()) {
    size_t errors_before = error_count();
    Node* branch = Check(node[1], hint != nullptr && hint->Is(TypeKind::kError)
                                      ? hint
                                      : UnitType());
    ExpectUnit(branch, node[1], "with no `else`, this value");
    return build_.If(error_count() > errors_before ? ErrorType() : UnitType(),
                     condition, branch, build_.Unit());
  }
  Join join{hint, "branch"};
  TypedNodes children = {condition};
  for (const SyntaxNode* branch : node.From(1)) {
    children.push_back(Check(*branch, HintFor(join)));
    AddTo(join, children.back()->type, ValueSpan(*branch));
  }
  return build_.Node(TypedKind::kIf, join.type, children);
}

TypedNode* BodyChecker::CheckLoopBody(Syntax node, int& label) {
  label = build_.NewId();
  // The next label is the one that `continue` exits.
  build_.NewId();
  frames_.back().loops.push_back(label);
  Node* body = Check(node, UnitType());
  frames_.back().loops.pop_back();
  ExpectUnit(body, node, "a loop's last value");
  return body;
}

TypedNode* BodyChecker::CheckWhile(Syntax node) {
  Node* condition = CheckAs(node[0], BoolType(), "as a condition");
  int label = 0;
  Node* body = CheckLoopBody(node[1], label);
  return build_.Node(TypedKind::kWhile, UnitType(), {condition, body}, label);
}

TypedNode* BodyChecker::CheckFor(Syntax node) {
  bool is_range = node[2].present();
  size_t errors_before = error_count();
  TypedNodes children = {
      nullptr,
      is_range ? CheckAs(node[1], IntType(), "as a bound") : Check(node[1])};
  Type item = IntType();
  if (is_range) {
    children.push_back(error_count() > errors_before
                           ? Check(node[2])
                           : CheckAs(node[2], IntType(), "as a bound"));
  } else {
    Type source =
        solver_.Resolve(KnownType(children[1], node[1].span, "`for`"));
    if (source == NeverType()) return children[1];
    if (HasOperator(source, "StagedIter"))
      return CheckStagedFor(node, children[1]);
    bool iterates = !source->Is(TypeKind::kError) &&
                    module_.RequireImpl(std_names::kIter, source, generics_,
                                        node[1].span, "`for`");
    if (iterates && source->has_unknown)
      Require(std_names::kIter, source, node[1].span, "`for`");
    constexpr int kItemMember = 1;
    item = iterates ? declarations_.AssociatedType(
                          std_names::kIter, kItemMember, source, generics_)
                    : ErrorType();
  }
  size_t outer = OpenScope();
  children[0] = BindPattern(node[0], item);
  RequireIrrefutable(children[0], node[0].span, "for");
  int label = 0;
  children.push_back(CheckLoopBody(node[3], label));
  CloseScope(outer);
  return build_.Node(is_range ? TypedKind::kForRange : TypedKind::kFor,
                     UnitType(), children, label);
}

TypedNode* BodyChecker::CheckLoopJump(Syntax node) {
  const char* keyword = node.Is(SyntaxKind::kBreak) ? "`break`" : "`continue`";
  const Frame& frame = frames_.back();
  if (!frame.loops.empty())
    return build_.Exit(
        frame.loops.back() + (node.Is(SyntaxKind::kBreak) ? 0 : 1),
        build_.Unit());
  if (std::any_of(frames_.begin(), frames_.end(),
                  [](const Frame& outer) { return !outer.loops.empty(); })) {
    Error(Code::kBadJump, node.span, keyword, " cannot leave ",
          Describe(frame.kind));
  } else {
    Error(Code::kBadJump, node.span, keyword, " is not inside a loop");
  }
  return Broken();
}

Type BodyChecker::LeavingType(absl::string_view keyword, Span span) {
  const Frame& frame = frames_.back();
  if (frame.result != nullptr &&
      !solver_.Head(frame.result)->Is(TypeKind::kUnknown))
    return solver_.Head(frame.result);
  if (frame.is_staged()) {
    Error(Code::kBadJump, span, keyword, " cannot leave ",
          Describe(frame.kind));
  } else if (frame.kind == Frame::Kind::kComptime ||
             (frame.kind == Frame::Kind::kBody && in_test_)) {
    Error(Code::kBadJump, span, keyword, " leaves a function, and ",
          frame.owner, " is not one");
  } else if (frame.kind == Frame::Kind::kBody) {
    Error(Code::kBadJump, span, keyword, " needs the result type of ",
          frame.owner)
        .hint = "state it with `-> Type`";
  } else {
    Error(Code::kBadJump, span, keyword, " leaves ", Describe(frame.kind),
          ", whose result type is not known here")
        .hint =
        "give it a context that states the type, such as an annotated `let`";
  }
  return nullptr;
}

TypedNode* BodyChecker::CheckReturn(Syntax node) {
  Frame::Kind kind = frames_.back().kind;
  Type result = nullptr;
  if (kind == Frame::Kind::kWithRest || kind == Frame::Kind::kHandlerArm ||
      kind == Frame::Kind::kHandlerRest) {
    Error(Code::kBadJump, node.span, "`return` cannot leave ", Describe(kind))
        .hint = "make the value the last expression instead";
  } else {
    result = LeavingType("`return`", node.span);
  }
  Node* value = node[0].present()
                    ? Check(node[0], result != nullptr ? result : ErrorType())
                    : build_.Unit();
  if (result == nullptr) return Broken();
  Expect(value, result, node[0].present() ? node[0].span : node.span,
         "after `return`");
  return build_.Node(TypedKind::kReturn, NeverType(), {value});
}

TypedNode* BodyChecker::CheckPropagate(Syntax node) {
  Node* operand = Check(node[0]);
  Type type = KnownType(operand, node[0].span, "`?`");
  if (type == NeverType() || type->Is(TypeKind::kError)) return operand;
  Span mark{node.span.end - 1, node.span.end};
  if (type->name != std_names::kOption && type->name != std_names::kResult) {
    Error(Code::kBadOperand, mark, "`?` works on `Option` or `Result`, not on ",
          Show(type));
    return Broken();
  }
  Type result = LeavingType("`?`", mark);
  if (result != nullptr && !result->has_error) {
    if (result->name != type->name) {
      Error(Code::kTypeMismatch, mark, "`?` would leave with ",
            type->name == std_names::kOption ? "`None`" : "an `Err`",
            ", but the result here is ", Show(result))
          .hint = "`match` on it instead, or change the result type";
    } else if (type->name == std_names::kResult &&
               !solver_.Fits(type->arguments[1], result->arguments[1])) {
      Error(Code::kTypeMismatch, mark, "`?` would leave with an error of ",
            Show(type->arguments[1]), ", but the result here is ", Show(result))
          .hint =
          "`?` converts nothing: turn the error into the other type first";
    }
  }
  Node* propagate = build_.Node(TypedKind::kPropagate, type->arguments[0],
                                {operand}, frames_.back().exit);
  propagate->arguments.types = {result != nullptr ? result : ErrorType()};
  frames_.back().is_left_early = true;
  return propagate;
}

TypedNode* BodyChecker::CheckUnwrap(Syntax node, Type hint) {
  Node* operand = Check(node[0], hint == nullptr || hint == NeverType()
                                     ? nullptr
                                     : NamedType(std_names::kOption, {hint}));
  Type type = KnownType(operand, node[0].span, "`!`");
  if (type == NeverType() || type->Is(TypeKind::kError)) return operand;
  if (type->name != std_names::kOption) {
    Error(Code::kBadOperand, {node.span.end - 1, node.span.end},
          "`!` works on `Option`, not on ", Show(type))
        .hint = type->name == std_names::kResult
                    ? "for a `Result`, use `?` or `match`"
                    : "";
    return Broken();
  }
  Type value = type->arguments[0];
  Node* unwrapped = build_.Call(
      std_names::Core("expect"), value,
      {operand, build_.String("unwrapped None" + Provenance(node[0])),
       Position(node.span, !module_.is_old_edition())},
      {{value}});
  if (!java_calls_.contains(operand)) return unwrapped;
  return hint == UnitType() ? build_.Block({unwrapped}, build_.Unit())
                            : *java_calls_.insert(unwrapped).first;
}

}  // namespace dawn
