#include "passes/lib/typed/typed_builder.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "passes/lib/typed/std_types.h"

namespace dawn {

TypedNode* TypedBuilder::Node(TypedKind kind, Type type, TypedNodes children,
                              int64_t value, Symbol text) {
  return &module_.arena.emplace_back(TypedNode{
      kind, line_, type, text, value, std::move(children), {}, span_});
}

void TypedBuilder::Wrap(TypedNode& node,
                        absl::FunctionRef<TypedNode*(TypedNode*)> wrap) {
  node = std::move(*wrap(&module_.arena.emplace_back(std::move(node))));
}

TypedNode* TypedBuilder::Position(int line, int column) {
  // std has no path, and so its panics have no position.
  std::string text = module_.position_path;
  if (!text.empty())
    absl::StrAppend(&text, ":", line,
                    column > 0 ? absl::StrCat(":", column) : "");
  return Node(TypedKind::kString, StdType(Std::kLoc), {}, 0, Symbol(text));
}

TypedNodes TypedBuilder::UseAll(TypedSpan binds) {
  TypedNodes uses;
  for (const TypedNode* bind : binds) uses.push_back(Use(bind));
  return uses;
}

TypedNodes TypedBuilder::BindAll(std::span<const Type> types) {
  TypedNodes binds;
  for (Type type : types) binds.push_back(Bind(type));
  return binds;
}

TypedNode* TypedBuilder::Temporary(TypedNode* value, TypedNodes& statements) {
  TypedNode* bind = Bind(value->type);
  statements.push_back(Let(bind, value));
  return bind;
}

TypedNode* TypedBuilder::Block(TypedNodes statements, TypedNode* value) {
  if (statements.empty()) return value;
  statements.push_back(value);
  return Node(TypedKind::kBlock, value->type, std::move(statements));
}

TypedNode* TypedBuilder::Match(Type type, TypedNode* subject, TypedNodes arms) {
  arms.insert(arms.begin(), subject);
  return Node(TypedKind::kMatch, type, std::move(arms));
}

TypedNode* TypedBuilder::Lambda(TypedNodes parameters, TypedNode* body,
                                Type result, Row row) {
  std::vector<Type> types;
  for (const TypedNode* parameter : parameters)
    types.push_back(parameter->type);
  parameters.push_back(body);
  return Node(TypedKind::kLambda,
              FunctionType(std::move(types), result, std::move(row)),
              std::move(parameters));
}

TypedNode* TypedBuilder::Apply(Type result, TypedNode* callee,
                               TypedSpan arguments) {
  TypedNodes children = {callee};
  children.insert(children.end(), arguments.begin(), arguments.end());
  return Node(TypedKind::kApply, result, std::move(children));
}

TypedNode* TypedBuilder::Call(Symbol function, Type result,
                              TypedNodes arguments, Substitution generics) {
  TypedNode* call =
      Node(TypedKind::kCall, result, std::move(arguments), 0, function);
  call->arguments = std::move(generics);
  return call;
}

TypedNode* TypedBuilder::Concatenate(const TypedNodes& strings) {
  if (strings.empty()) return String("");
  TypedNode* joined = strings[0];
  for (TypedNode* next : std::span(strings).subspan(1))
    joined = Prim(Primitive::kStringConcat, StringType(), {joined, next});
  return joined;
}

TypedNode* TypedBuilder::Prim(Primitive primitive, Type result,
                              TypedNodes arguments,
                              std::vector<Type> type_arguments) {
  TypedNode* call = Node(TypedKind::kPrimitive, result, std::move(arguments), 0,
                         Symbol(InfoOf(primitive).name));
  call->arguments.types = std::move(type_arguments);
  return call;
}

}  // namespace dawn
