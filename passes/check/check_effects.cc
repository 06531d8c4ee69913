// Effects: what a call performs, and `with handle` (spec 6).
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "passes/check/body_checker.h"

namespace dawn {

// In edition 0.67 a closure keeps the handlers around it, so its row has what
// their arms perform instead of their effects.
Row BodyChecker::Captured(Row row, size_t frame) const {
  while (module_.is_old_edition() && frame-- > 0) {
    const Frame& outer = frames_[frame];
    if (outer.kind == Frame::Kind::kHandlerRest &&
        std::erase(row.labels, outer.effect) > 0)
      row.Add(outer.arms_perform);
  }
  return row;
}

// A closure that is called there may have kept the handlers of the signature,
// which no handler in between can answer for.
void BodyChecker::KeepDeclaredLabels(const Row& row) {
  Row labels{.labels = row.labels};
  Row declared =
      labels.Without(labels.Without(frames_[0].allowed.value_or(Row())));
  auto frame = std::find_if(
      frames_.rbegin(), frames_.rend(),
      [](const Frame& one) { return one.kind != Frame::Kind::kHandlerRest; });
  frame->performed.Add(declared);
}

void BodyChecker::Perform(Row row, Span span, absl::string_view source) {
  for (size_t i = frames_.size(); i-- > 0 && !row.empty();) {
    Frame& frame = frames_[i];
    if (frame.kind == Frame::Kind::kHandlerRest) {
      // An unknown effect may have been any of them.
      std::erase_if(row.labels, [&](Symbol label) {
        return label == frame.effect || frame.effect.empty();
      });
      continue;
    }
    // An arm runs where its handler is installed.
    if (frame.kind != Frame::Kind::kHandlerArm) row = Captured(row, i);
    frame.performed.Add(row);
    if (frame.allowed) CheckAllowed(frame, *frame.allowed, row, span, source);
    if (frame.kind != Frame::Kind::kHandlerArm) return;
  }
}

void BodyChecker::CheckAllowed(const Frame& frame, Row& allowed, const Row& row,
                               Span span, absl::string_view source) {
  solver_.Close(row);
  Row excess = solver_.Resolve(row).Without(allowed);
  // A signature's evidence comes from its variables, whatever its row says.
  if (allowed.io &&
      (frame.kind == Frame::Kind::kBody || module_.is_old_edition()))
    std::erase_if(excess.parameters, [&](int index) {
      return !generics_.effects[index].is_associated();
    });
  if (excess.empty()) return;
  std::string effects = Print(excess, generics_).substr(1);
  Diagnostic& error =
      Error(Code::kUndeclaredEffect, span, source, " performs `", effects,
            "`, but ", frame.owner,
            frame.kind == Frame::Kind::kComptime ? " must be pure"
                                                 : " does not declare it");
  if (frame.kind != Frame::Kind::kComptime) {
    bool can_declare =
        frame.kind != Frame::Kind::kBody ||
        (!in_test_ && (excess.labels.empty() || frame.owner != "`main`"));
    error.hint =
        can_declare ? absl::StrCat("add `", effects, "` to the signature") : "";
    if (!excess.labels.empty())
      absl::StrAppend(&error.hint, can_declare ? ", or " : "",
                      HowToHandle(excess.labels[0]));
  }
  // The signature is the one mistake, however many calls show it.
  allowed.Add(excess);
}

std::string BodyChecker::HowToHandle(Symbol effect) {
  std::string name(ShortName(effect));
  if (ModuleOf(effect) != Symbol("std:io"))
    return absl::StrCat("handle it with `with handle ", name, " { ... }`");
  return absl::StrCat(
      "run it under `io.with_", absl::AsciiStrToLower(name),
      "_real(() => ...)`; with `--edition 0.67`, `!io` covers it");
}

TypedNode* BodyChecker::CheckHandle(Syntax node, Type hint) {
  if (build_.function().role == Role::kComptime)
    Error(Code::kNotConstant, {node.span.begin, node[0].span.end},
          "a handler cannot be installed at compile time");
  const Effect* effect = module_.ResolveEffect(node[0]);
  int handler = build_.NewId();
  size_t outer = OpenScope();
  TypedNodes children;
  for (const SyntaxNode* cell : node.From(2)) {
    if (!cell->Is(SyntaxKind::kLet)) continue;
    Type type = ResolveType((*cell)[1]);
    children.push_back(
        build_.Let(build_.Bind(type, (*cell)[0].text),
                   CheckAs((*cell)[2], type, "from the annotation"), true));
    Declare((*children.back())[0], (*cell)[0].span, true, handler);
  }
  Frame rest{.kind = Frame::Kind::kHandlerRest,
             .result = hint,
             .handler = handler,
             .effect = effect != nullptr ? effect->name : Symbol()};
  children.push_back(CheckArms(node, effect, handler, rest.arms_perform));

  frames_.push_back(rest);
  Node* body = Check(node[1], hint);
  bool is_left_early = frames_.back().is_left_early && hint != nullptr;
  frames_.pop_back();
  CloseScope(outer);
  if (is_left_early)
    Expect(
        body, hint,
        node[1].children.empty() ? node[0].span : node[1].children.back()->span,
        "as this block's value");
  children.push_back(build_.Node(
      TypedKind::kLabel, is_left_early ? hint : body->type, {body}, handler));
  Type type = children.back()->type;
  return build_.Node(TypedKind::kHandle, type, children, 0, rest.effect);
}

TypedNode* BodyChecker::CheckArms(Syntax node, const Effect* effect,
                                  int handler, Row& performed) {
  std::vector<Symbol> operations =
      effect != nullptr ? effect->operations : std::vector<Symbol>();
  TypedNodes arms(operations.size());
  bool has_stray_arm = false;
  for (const SyntaxNode* arm : node.From(2)) {
    if (!arm->Is(SyntaxKind::kHandlerArm)) continue;
    Syntax name = (*arm)[0];
    size_t index = std::find_if(operations.begin(), operations.end(),
                                [&](Symbol operation) {
                                  return name.text == ShortName(operation);
                                }) -
                   operations.begin();
    Type type = ErrorType();
    if (index == operations.size()) {
      has_stray_arm = true;
      if (effect != nullptr)
        Error(Code::kBadHandler, name.span, Quoted(node[0].text),
              " has no operation ", Quoted(name.text));
    } else if (arms[index] != nullptr) {
      Error(Code::kBadHandler, name.span, Quoted(name.text),
            " already has an arm");
    } else {
      const Signature& operation = declarations_.GetFunction(operations[index]);
      type = FunctionType(TypesOf(operation.parameters), operation.result,
                          solver_.NewRow());
    }
    Node* lambda = Broken();
    if ((*arm)[1].present()) {
      Error(Code::kUnsupported, (*arm)[1].span,
            "this toolchain does not support control arms");
    } else {
      lambda =
          CheckLambda((*arm)[2], type,
                      {.kind = Frame::Kind::kHandlerArm, .handler = handler});
      Expect(lambda, type, name.span, "as this arm");
      performed.Add(lambda->type->row);
    }
    solver_.Close(type->row);
    if (index < arms.size()) arms[index] = lambda;
  }
  std::vector<std::string> missing;
  for (size_t i = 0; i < arms.size(); ++i) {
    if (arms[i] != nullptr) continue;
    missing.push_back(Quoted(ShortName(operations[i])));
    arms[i] = Broken();
  }
  if (!missing.empty() && !has_stray_arm)
    Error(Code::kBadHandler, node[0].span, "this handler has no arm for ",
          absl::StrJoin(missing, " or "))
        .hint = "a handler answers every operation of its effect";
  return build_.Node(TypedKind::kTuple,
                     TupleType(std::vector<Type>(arms.size(), AnyType())),
                     arms);
}

}  // namespace dawn
