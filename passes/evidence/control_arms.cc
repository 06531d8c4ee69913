#include "passes/evidence/control_arms.h"

#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

Type StepType() { return NamedType(std_names::Control("Step")); }

}  // namespace

TypedNode* ControlArms::Call(absl::string_view name, Type result,
                             TypedNodes arguments, std::vector<Type> types) {
  return build_.Call(std_names::Control(name), result, std::move(arguments),
                     {std::move(types)});
}

TypedNode* ControlArms::Closure(TypedNodes parameters, TypedNode* body) {
  parameters.push_back(build_.Bind(AnyType()));
  return build_.Lambda(std::move(parameters), body, body->type);
}

// An arm that ends by calling `k` leaves that to the handler's loop, so that
// answering many operations takes no stack.
void ControlArms::ResumeInPlace(TypedNode*& tail, int64_t continuation,
                                int label) {
  using enum TypedKind;
  TypedNode& node = *tail;
  if (node.Is(kBlock) || node.Is(kLabel) || node.Is(kArm)) {
    ResumeInPlace(node.children.back(), continuation, label);
  } else if (node.Is(kIf) || node.Is(kMatch)) {
    for (TypedNode*& branch : std::span(node.children).subspan(1))
      ResumeInPlace(branch, continuation, label);
  } else if (node.Is(kApply) && node[0]->Is(kLocal) &&
             node[0]->value == continuation) {
    tail = build_.Exit(label, Call("resume_with", StepType(), {node[1]},
                                   {node[0]->type->arguments[0]}));
  }
}

TypedNode* ControlArms::Suspending(const TypedNode& arm) {
  if (prompt_ == nullptr)
    prompt_ =
        build_.Temporary(Call("new_prompt", AnyType(), {}, {}), statements_);
  TypedNodes parameters = arm[0]->children;
  TypedNode* body = parameters.back();
  TypedNode* k = parameters.end()[-2];
  parameters.resize(parameters.size() - 2);
  Type result = arm.type->result();
  Type answer = arm[0]->type->result();

  int label = build_.NewId();
  ResumeInPlace(body, k->value, label);
  TypedNode* continuation = build_.Bind(AnyType());
  TypedNode* step = build_.Block(
      {build_.Let(k, Call("as_function", k->type, {build_.Use(continuation)},
                          {result, answer}))},
      build_.Node(TypedKind::kLabel, StepType(),
                  {Call("answer_with", StepType(), {body}, {answer})}, label));
  return build_.Lambda(
      parameters,
      Call("ask", result, {build_.Use(prompt_), Closure({continuation}, step)},
           {result}),
      result);
}

TypedNode* ControlArms::Delimited(TypedNode* rest) {
  if (prompt_ == nullptr) return rest;
  return Call("install", rest->type, {build_.Use(prompt_), Closure({}, rest)},
              {rest->type});
}

}  // namespace dawn
