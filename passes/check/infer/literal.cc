// Number literals, which take the type that is expected of them (spec 1.5).

#include <bit>

#include "passes/check/infer/context.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {

Type BodyChecker::SeenThrough(Type type) const {
  type = solver_.Resolve(type);
  while (ModuleOf(type->name) == module_.source().module &&
         declarations_.TargetOf(type) != nullptr)
    type = declarations_.TargetOf(type);
  return type;
}

bool BodyChecker::HasOperator(Type type, absl::string_view trait) const {
  type = solver_.Head(type);
  Symbol name = std_names::Operator(trait);
  if (type->Is(TypeKind::kParameter))
    return module_.HasImpl(name, type, generics_);
  return type->Is(TypeKind::kNamed) &&
         declarations_.FindImpl(name, type) != nullptr;
}

TypedNode* BodyChecker::CheckNumber(Syntax node, Type hint) {
  bool is_int = node.Is(SyntaxKind::kInt);
  if (hint != nullptr) hint = SeenThrough(hint);
  if (hint != nullptr && HasOperator(hint, is_int ? "FromInt" : "FromFloat"))
    return LibraryLiteral(node, hint);
  if (!is_int) return build_.Literal(FloatType(), node.value);
  if (hint != FloatType() || module_.is_old_edition())
    return build_.Int(node.value);
  auto value = static_cast<double>(node.value);
  if (value >= 0x1p63 || static_cast<int64_t>(value) != node.value)
    Error(Code::kBadLiteral, node.span, "no `Float` is exactly this integer")
        .hint = "add `.0` to have it rounded";
  return build_.Literal(FloatType(), std::bit_cast<int64_t>(value));
}

// Where it can, the call becomes a function for `fold` to evaluate.
TypedNode* BodyChecker::LibraryLiteral(Syntax node, Type type) {
  bool is_int = node.Is(SyntaxKind::kInt);
  const char* method = is_int ? "from_int" : "from_float";
  Node* call = CallOperator(
      method, type,
      {build_.Literal(is_int ? IntType() : FloatType(), node.value)}, node.span,
      "this literal");
  if (type->has_unknown || type->has_parameter ||
      !call->arguments.rows[0].empty() || !module_.IsSerializable(type))
    return call;
  TypedFunction& function =
      module_.output().functions.emplace_back(TypedFunction{
          .name = Suffixed(build_.function().name,
                           absl::StrCat("$literal", comptime_count_++)),
          .role = Role::kComptime,
          .location = module_.reporter().Locate(node.span)});
  function.lambda = build_.Lambda({}, call, type);
  return build_.Call(function.name, type, {});
}

}  // namespace dawn
