// Named arguments, defaults and record updates become temporaries, which fix
// the order of evaluation, and then a plain call or constructor.
#include <vector>

#include "absl/algorithm/container.h"
#include "passes/desugar/forms.h"

namespace dawn::desugar {
namespace {

bool IsArgument(const TypedNode* node) {
  return node->Is(TypedKind::kArgument);
}

}  // namespace

// Arguments run as written, and then the defaults in order (spec 3.1).
TypedNode* LowerArguments(Context& context, TypedNode& call) {
  if (absl::c_none_of(call.children, IsArgument)) return &call;
  TypedBuilder& build = context.build;
  TypedNodes statements;
  TypedNodes slots(call.children.size());
  for (size_t i = 0; i < slots.size(); ++i) {
    TypedNode* written = call.children[i];
    if (!IsArgument(written)) {
      slots[i] = build.Temporary(written, statements);
      continue;
    }
    auto [position, value] = ArgumentNode(*written);
    TypedNode*& slot = slots.at(position);
    // A default is a function of the parameters before it.
    if (value == nullptr)
      value =
          build.Call(DefaultArgumentName(call.text, position), written->type,
                     build.UseAll(TypedSpan(slots).first(position)),
                     call.arguments.Copy());
    slot = build.Temporary(value, statements);
  }
  build.SetChildren(call, build.UseAll(slots));
  return build.Block(statements, &call);
}

TypedNode* LowerUpdate(Context& context, const TypedNode& node) {
  TypedBuilder& build = context.build;
  UpdateNode update(node);
  // To name every field that is kept would be out of proportion to the source.
  constexpr size_t kMostKeptPerReplaced = 16;
  size_t count = context.declarations.GetType(node.type->name)
                     .constructors[0]
                     .fields.size();
  if (count > kMostKeptPerReplaced * (update.replaced.size() + 1)) {
    TypedNode* record = update.base;
    for (const TypedNode* argument : update.replaced) {
      auto [position, value] = ArgumentNode(*argument);
      record = build.Node(TypedKind::kReplace, node.type, {record, value});
      record->value = position;
    }
    return record;
  }

  TypedNode* base = build.Bind(node.type);
  TypedNodes statements = {build.Let(base, update.base)};
  Types types = context.declarations.FieldsOf(node.type, 0);
  std::vector<bool> is_replaced(types.size());
  for (const TypedNode* argument : update.replaced)
    is_replaced.at(ArgumentNode(*argument).position) = true;

  // The kept fields are read first, so that the old record can be gone while a
  // new field is computed, which lets that be updated in place.
  TypedNodes fields(types.size());
  for (int i = 0; i < fields.size(); ++i) {
    if (!is_replaced[i])
      fields[i] = build.Temporary(build.Field(types[i], build.Use(base), i),
                                  statements);
  }
  for (const TypedNode* argument : update.replaced) {
    auto [position, value] = ArgumentNode(*argument);
    fields[position] = build.Temporary(value, statements);
  }
  return build.Block(statements,
                     build.Construct(node.type, 0, build.UseAll(fields)));
}

}  // namespace dawn::desugar
