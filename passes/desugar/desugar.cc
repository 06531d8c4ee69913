#include "passes/desugar/desugar.h"

#include <algorithm>
#include <utility>

#include "passes/desugar/conversions.h"
#include "passes/desugar/desugarer.h"
#include "passes/lib/os/process_main.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {

void Desugar(const Declarations& declarations, TypedModule& module) {
  for (TypedFunction& function : module.functions) {
    NotePosition(function.location);
    function.lambda =
        Desugarer(declarations, module, function).Rewrite(function.lambda);
  }
  InsertConversions(declarations, module);
}

TypedNode* Desugarer::Rewrite(Node* node) {
  using enum TypedKind;
  build_.set_line(node->line);
  // These look at their children as they were written.
  if (node->Is(kList) || node->Is(kInterpolate) ||
      (node->Is(kBinary) && node->text == "++"))
    return Sequence(node);
  if (node->Is(kAssert)) return Assert(node);

  for (Node*& child : node->children) child = Rewrite(child);
  build_.set_line(node->line);
  switch (node->kind) {
    case kCall:
      if (node->text == std_names::kToString)
        return Render((*node)[0], node->arguments.types[0]);
      return OrderArguments(node);
    case kConstruct:
    case kPerform:
      return OrderArguments(node);
    case kPrimitive:
      return node->text == InfoOf(Primitive::kErase).name ||
                     node->text == InfoOf(Primitive::kAssume).name
                 ? (*node)[0]
                 : node;
    case kUpdate:
      return Update(node);
    case kUnary:
      return Unary(node);
    case kBinary:
      return Binary(node);
    case kWhile:
      return Loop(node->value, Not((*node)[0]), {}, (*node)[1], {});
    case kFor:
      return For(node);
    case kForRange:
      return ForRange(node);
    case kPropagate:
      return Propagate(node);
    default:
      return node;
  }
}

TypedNode* Desugarer::CallMethod(absl::string_view method, Type subject,
                                 TypedNodes arguments) {
  const Signature& signature =
      declarations_.GetFunction(std_names::Core(method));
  Substitution generics{{subject}};
  declarations_.CompleteArguments(signature.generics,
                                  build_.function().generics, generics);
  return build_.Call(signature.name, generics.Apply(signature.result),
                     std::move(arguments), generics);
}

// Arguments run as written, and then the defaults in order (spec 3.1).
TypedNode* Desugarer::OrderArguments(Node* call) {
  if (std::none_of(
          call->children.begin(), call->children.end(),
          [](const Node* child) { return child->Is(TypedKind::kArgument); }))
    return call;
  TypedNodes statements;
  TypedNodes slots(call->children.size());
  for (size_t i = 0; i < slots.size(); ++i) {
    Node* child = (*call)[i];
    size_t slot = child->Is(TypedKind::kArgument) ? child->value : i;
    Node* value = child->Is(TypedKind::kArgument) ? (*child)[0] : child;
    if (!value->present())
      value = build_.Call(
          DefaultArgumentName(call->text, static_cast<int>(slot)), child->type,
          build_.UseAll(
              {slots.begin(), slots.begin() + static_cast<int>(slot)}),
          call->arguments);
    slots.at(slot) = build_.Temporary(value, statements);
  }
  call->children = build_.UseAll(slots);
  return build_.Block(statements, call);
}

TypedNode* Desugarer::Update(Node* update) {
  TypedNodes statements;
  Node* base = build_.Bind(update->type);
  statements.push_back(build_.Let(base, (*update)[0]));
  std::vector<Type> types = declarations_.FieldsOf(update->type, 0);
  TypedNodes fields(types.size());
  auto replaced = std::span(update->children).subspan(1);
  for (Node* argument : replaced) fields.at(argument->value) = argument;
  // The kept fields are read first, so that the old record can be gone while a
  // new field is computed, which lets that be updated in place.
  for (int i = 0; i < fields.size(); ++i) {
    if (fields[i] == nullptr)
      fields[i] = build_.Temporary(build_.Field(types[i], build_.Use(base), i),
                                   statements);
  }
  for (Node* argument : replaced)
    fields[argument->value] = build_.Temporary((*argument)[0], statements);
  return build_.Block(
      statements,
      build_.Node(TypedKind::kConstruct, update->type, build_.UseAll(fields)));
}

TypedNode* Desugarer::Loop(int64_t label, Node* is_done, TypedNodes before,
                           Node* body, TypedNodes after) {
  TypedNodes steps = {build_.If(
      UnitType(), is_done, build_.Exit(label, build_.Unit()), build_.Unit())};
  steps.insert(steps.end(), before.begin(), before.end());
  steps.push_back(
      build_.Node(TypedKind::kLabel, UnitType(), {body}, label + 1));
  steps.insert(steps.end(), after.begin(), after.end());
  return build_.Node(TypedKind::kLabel, UnitType(),
                     {build_.Node(TypedKind::kLoop, NeverType(),
                                  {build_.Block(steps, build_.Unit())})},
                     label);
}

TypedNode* Desugarer::For(Node* loop) {
  TypedNodes statements;
  Node* source = build_.Temporary((*loop)[1], statements);
  Node* start = CallMethod("iter_start", source->type, {build_.Use(source)});
  Node* cursor = build_.Bind(start->type);
  statements.push_back(build_.Let(cursor, start, true));
  auto step = [&](absl::string_view method) {
    return CallMethod(method, source->type,
                      {build_.Use(source), build_.Use(cursor)});
  };
  Node* advance = build_.Node(TypedKind::kAssign, UnitType(),
                              {step("iter_next")}, cursor->value);
  return build_.Block(
      statements,
      Loop(loop->value, step("iter_done"),
           {build_.Let((*loop)[0], step("iter_get"))}, (*loop)[2], {advance}));
}

TypedNode* Desugarer::ForRange(Node* loop) {
  Node* index = build_.Bind(IntType());
  TypedNodes statements = {build_.Let(index, (*loop)[1], true)};
  Node* end = build_.Temporary((*loop)[2], statements);
  Node* is_done = Not(build_.Prim(Primitive::kIntLess, BoolType(),
                                  {build_.Use(index), build_.Use(end)}));
  Node* advance = build_.Node(TypedKind::kAssign, UnitType(),
                              {build_.Prim(Primitive::kIntAdd, IntType(),
                                           {build_.Use(index), build_.Int(1)})},
                              index->value);
  return build_.Block(
      statements,
      Loop(loop->value, is_done, {build_.Let((*loop)[0], build_.Use(index))},
           (*loop)[3], {advance}));
}

TypedNode* Desugarer::Propagate(Node* node) {
  Type type = (*node)[0]->type;
  auto pattern = [&](int tag) {
    return build_.Node(TypedKind::kConstructorPattern, type,
                       build_.BindAll(declarations_.FieldsOf(type, tag)), tag);
  };
  Node* success = pattern(std_names::kSuccessTag);
  Node* failure = pattern(std_names::kFailureTag);
  Node* result =
      build_.Node(TypedKind::kConstruct, node->arguments.types[0],
                  build_.UseAll(failure->children), std_names::kFailureTag);
  Node* leave = node->value < 0
                    ? build_.Node(TypedKind::kReturn, NeverType(), {result})
                    : build_.Exit(node->value, result);
  return build_.Node(
      TypedKind::kMatch, node->type,
      {(*node)[0], build_.Arm(success, build_.Use((*success)[0])),
       build_.Arm(failure, leave)});
}

TypedNode* Desugarer::Assert(Node* node) {
  Node* condition = (*node)[0];
  TypedNodes statements;
  TypedNodes message = {
      build_.String("assertion failed: " + (*node)[1]->text.str())};
  if (node->value != 0) {
    const char* opening = " (left: ";
    for (Node*& side : condition->children) {
      Node* bind = build_.Temporary(Rewrite(side), statements);
      side = build_.Use(bind);
      message.push_back(build_.String(std::exchange(opening, ", right: ")));
      message.push_back(CallMethod("show", condition->arguments.types[0],
                                   {build_.Use(bind)}));
    }
    message.push_back(build_.String(")"));
  }
  Node* fail = build_.Call(std_names::Core("panic"), NeverType(),
                           {build_.Concatenate(message), (*node)[2]});
  return build_.Block(statements, build_.If(UnitType(), Rewrite(condition),
                                            build_.Unit(), fail));
}

}  // namespace dawn
