#include "passes/lib/typed/typed_builder.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "passes/lib/typed/std_types.h"

namespace dawn {

namespace {

absl::Span<TypedNode*> Joined(Arena& arena,
                              std::initializer_list<TypedList> parts) {
  size_t count = 0;
  for (TypedList part : parts) count += part.size();
  TypedNode** next = arena.Allocate<TypedNode*>(count);
  for (TypedList part : parts) {
    for (TypedNode* node : part) *next++ = node;
  }
  return {next - count, count};
}

Symbol NameOf(Primitive primitive) {
  static const auto* const kNames = [] {
    auto* names = new std::vector<Symbol>;
    for (const PrimitiveInfo& info : AllPrimitives())
      names->emplace_back(info.name);
    return names;
  }();
  return (*kNames)[static_cast<int>(primitive)];
}

}  // namespace

void TypedBuilder::AppendChildren(TypedNode& node, TypedList more) {
  if (!more.empty())
    node.children = Joined(module_.arena, {node.children, more});
}

void TypedBuilder::AppendParameters(TypedNode& lambda, TypedList binds) {
  if (binds.empty()) return;
  TypedList old = lambda.children;
  lambda.children =
      Joined(module_.arena, {old.first(old.size() - 1), binds, old.last(1)});
}

void TypedBuilder::Wrap(TypedNode& node,
                        absl::FunctionRef<TypedNode*(TypedNode*)> wrap) {
  node = *wrap(module_.arena.New(node));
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

TypedNode* TypedBuilder::Block(TypedList statements, TypedNode* value) {
  if (statements.empty()) return value;
  TypedNode* block = Node(TypedKind::kBlock, value->type);
  block->children = Joined(module_.arena, {statements, {value}});
  return block;
}

TypedNode* TypedBuilder::Match(Type type, TypedNode* subject, TypedList arms) {
  TypedNode* match = Node(TypedKind::kMatch, type);
  match->children = Joined(module_.arena, {{subject}, arms});
  return match;
}

TypedNode* TypedBuilder::Lambda(TypedList parameters, TypedNode* body,
                                Type result, const Row& row) {
  Types types;
  for (const TypedNode* parameter : parameters)
    types.push_back(parameter->type);
  TypedNode* lambda =
      Node(TypedKind::kLambda, FunctionType(types, result, row));
  lambda->children = Joined(module_.arena, {parameters, {body}});
  return lambda;
}

TypedNode* TypedBuilder::Apply(Type result, TypedNode* callee,
                               TypedSpan arguments) {
  TypedNode* call = Node(TypedKind::kApply, result);
  call->children = Joined(module_.arena, {{callee}, arguments});
  return call;
}

TypedNode* TypedBuilder::Call(Symbol function, Type result, TypedList arguments,
                              const Substitution& generics) {
  TypedNode* call = Node(TypedKind::kCall, result, arguments, 0, function);
  SetArguments(*call, generics.types, generics.rows);
  return call;
}

TypedNode* TypedBuilder::Concatenate(TypedList strings) {
  if (strings.empty()) return String("");
  TypedNode* joined = strings[0];
  for (TypedNode* next : strings.subspan(1))
    joined = Prim(Primitive::kStringConcat, StringType(), {joined, next});
  return joined;
}

TypedNode* TypedBuilder::Prim(Primitive primitive, Type result,
                              TypedList arguments, TypeSpan type_arguments) {
  TypedNode* call =
      Node(TypedKind::kPrimitive, result, arguments, 0, NameOf(primitive));
  SetArguments(*call, type_arguments);
  return call;
}

}  // namespace dawn
