#include "passes/check/infer/construct.h"

#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "ir-schema/syntax/edition.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/name.h"
#include "passes/check/infer/use.h"

namespace dawn::check {

const Signature& ConstructorSignature(Context& context,
                                      const Entity& constructor) {
  const TypeDeclaration& type = *constructor.type;
  Signature& signature = context.module.constructors[{&type, constructor.tag}];
  if (signature.result == nullptr)
    signature = {
        .name = type.constructors[constructor.tag].name,
        .generics = {type.generics.types},
        .parameters = type.constructors[constructor.tag].fields,
        .result = NamedType(type.name, type.generics.Identity().types)};
  return signature;
}

bool CheckBrackets(Context& context, const Entity& constructor, Span span,
                   Brackets brackets, bool is_pattern) {
  bool has_braces = brackets == kCurlyBrackets;
  bool is_record = constructor.type->form == TypeForm::kRecord;
  if (is_record == has_braces) return true;
  bool is_understood = has_braces || is_pattern;
  if (is_understood && context.module.Has(Feature::kEitherBrackets))
    return true;
  const std::string& name =
      constructor.type->constructors[constructor.tag].name.str();
  Error(context, Code::kWrongBrackets, span,
        is_record ? "the record " : "the constructor ", Quoted(name), " takes ",
        is_record ? "braces" : "parentheses")
      .hint = absl::StrCat(
      "write `", name, is_record ? " { ... }`" : "(...)`",
      is_understood ? ", or pass " + EditionFlagFor(Feature::kEitherBrackets)
                    : "");
  return is_understood;
}

TypedNode* Construct(Context& context, const Entity& constructor, Span span,
                     Arguments& arguments, Type hint) {
  const Signature& signature = ConstructorSignature(context, constructor);
  Use use = Instantiate(context, signature, span);
  TypedNodes fields =
      CheckArguments(context, use, arguments, hint, Slots::kFields);
  return context.build.Node(TypedKind::kConstruct,
                            use.arguments.Apply(signature.result), fields,
                            constructor.tag);
}

TypedNode* CheckRecordLiteral(Context& context, const CallSyntax& node,
                              Type hint) {
  Arguments arguments = ArgumentsOf(node);
  std::optional<Entity> named = ResolveGlobal(context, node.callee, "record");
  Entity entity = named.value_or(Entity());
  if (entity.type == nullptr) {
    if (!named || entity.function != nullptr)
      Error(context, Code::kNotCallable, node.callee.span,
            "this is not a record, so it takes no fields");
    return Abandon(context, arguments);
  }
  CheckBrackets(context, entity, node.callee.span, kCurlyBrackets);
  const SyntaxNode* spread = nullptr;
  for (const SyntaxNode* child : node.arguments) {
    if (!child->Is(SyntaxKind::kSpread)) continue;
    if (child != node.arguments.front() ||
        entity.type->form != TypeForm::kRecord) {
      Error(context, Code::kBadArguments, child->span,
            child != node.arguments.front()
                ? "`..` comes first, and once"
                : "only a record can be updated with `..`");
      return Abandon(context, arguments);
    }
    spread = child;
  }
  if (spread == nullptr)
    return Construct(context, entity, node.callee.span, arguments, hint);

  const Signature& signature = ConstructorSignature(context, entity);
  Use use = Instantiate(context, signature, node.callee.span);
  Type type = use.arguments.Apply(signature.result);
  context.solver.Hint(type, hint);
  TypedNode* base =
      CheckAs(context, OperandSyntax(*spread).operand, type, "after `..`");
  TypedNodes children =
      CheckArguments(context, use, arguments, nullptr, Slots::kSomeFields);
  children.insert(children.begin(), base);
  return context.build.Node(TypedKind::kUpdate, type, children);
}

}  // namespace dawn::check
