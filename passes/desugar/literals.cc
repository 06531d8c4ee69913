// A number of a library's type is a call of `from_int` or `from_float` (spec
// 1.5). Where it can, that call becomes a function for `fold` to evaluate.
#include "absl/strings/str_cat.h"
#include "passes/desugar/forms.h"

namespace dawn::desugar {

TypedNode* LowerLibraryLiteral(Context& context, const TypedNode& node) {
  TypedBuilder& build = context.build;
  auto [number, is_constant] = LibraryLiteralNode(node);
  TypedNode* call = context.CallMethod(
      number->type == IntType() ? Std::kFromInt : Std::kFromFloat, node.type,
      {number});
  if (!is_constant) return call;
  TypedFunction& constant = context.module.functions.emplace_back(TypedFunction{
      .name = Suffixed(build.function().name,
                       absl::StrCat("$literal", context.literal_count++)),
      .role = Role::kComptime,
      .location = context.places.Of(node),
      .lambda = build.Lambda({}, call, node.type),
      .purpose = Purpose::kComptime,
      .owner = build.function().name,
      .source_name = build.function().source_name});
  return build.Call(constant.name, node.type, {});
}

}  // namespace dawn::desugar
