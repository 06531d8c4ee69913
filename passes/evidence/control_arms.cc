#include "passes/evidence/control_arms.h"

#include <utility>

#include "passes/lib/typed/std_types.h"

namespace dawn {

TypedNode* ControlArms::Closure(TypedNodes parameters, TypedNode* body) {
  parameters.push_back(build_.Bind(AnyType()));
  return build_.Lambda(parameters, body, body->type);
}

// An arm that ends by calling `k` leaves that to the handler's loop, so that
// answering many operations takes no stack.
void ControlArms::ResumeInPlace(TypedNode& tail, LocalId continuation,
                                LabelId label) {
  auto recur = [&](TypedNode* inner) {
    ResumeInPlace(*inner, continuation, label);
  };
  if (tail.Is(TypedKind::kBlock)) {
    recur(BlockNode(tail).value);
  } else if (tail.Is(TypedKind::kLabel)) {
    recur(LabelNode(tail).body);
  } else if (tail.Is(TypedKind::kIf)) {
    recur(IfNode(tail).yes);
    recur(IfNode(tail).no);
  } else if (tail.Is(TypedKind::kMatch)) {
    for (const TypedNode* arm : MatchNode(tail).arms) recur(ArmNode(*arm).body);
  } else if (tail.Is(TypedKind::kApply)) {
    auto [callee, arguments] = ApplyNode(tail);
    if (!IsUseOf(*callee, continuation)) return;
    build_.MoveTo(tail);
    tail = *build_.Exit(
        label, build_.Call(Std::kResumeWith, StdType(Std::kStep),
                           {arguments[0]}, {{callee->type->parameters()[0]}}));
  }
}

// `(x, k) => body` becomes `x => ask(prompt, raw => step)`, where the step
// makes `k` of the raw continuation, and runs the body.
TypedNode* ControlArms::Suspending(const TypedNode& node) {
  if (prompt_ == nullptr)
    prompt_ = build_.Temporary(build_.Call(Std::kNewPrompt, AnyType(), {}),
                               statements_);
  auto [lambda, parameters, k] = ControlArmNode(node);
  TypedNode* body = LambdaNode(*lambda).body;
  Type result = node.type->result();
  Type answer = LambdaNode(*lambda).result;

  LabelId label = build_.NewId();
  ResumeInPlace(*body, LocalOf(*k), label);
  build_.MoveTo(node);
  TypedNode* raw = build_.Bind(AnyType());
  Type step_type = StdType(Std::kStep);
  TypedNode* step = build_.Block(
      {build_.Let(k, build_.Call(Std::kAsFunction, k->type, {build_.Use(raw)},
                                 {{result, answer}}))},
      build_.Label(
          step_type, label,
          build_.Call(Std::kAnswerWith, step_type, {body}, {{answer}})));
  return build_.Lambda(
      parameters,
      build_.Call(Std::kAsk, result,
                  {build_.Use(prompt_), Closure({raw}, step)}, {{result}}),
      result);
}

TypedNode* ControlArms::Delimited(TypedNode* rest) {
  if (prompt_ == nullptr) return rest;
  return build_.Call(Std::kInstall, rest->type,
                     {build_.Use(prompt_), Closure({}, rest)}, {{rest->type}});
}

}  // namespace dawn
