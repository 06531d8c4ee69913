// Constructors and record literals (spec 2.3, 2.4).
#include "passes/check/infer/context.h"

namespace dawn {

Signature BodyChecker::ConstructorSignature(const Entity& constructor) {
  const TypeDeclaration& type = *constructor.type;
  return {.name = type.constructors[constructor.tag].name,
          .generics = {type.generics.types},
          .parameters = type.constructors[constructor.tag].fields,
          .result = NamedType(type.name, type.generics.Identity().types)};
}

bool BodyChecker::CheckBrackets(const Entity& constructor, Span span,
                                bool has_braces, bool is_pattern) {
  bool is_record = constructor.type->form == TypeForm::kRecord;
  if (is_record == has_braces) return true;
  bool was_allowed = has_braces || is_pattern;
  if (was_allowed && module_.is_old_edition()) return true;
  const std::string& name =
      constructor.type->constructors[constructor.tag].name.str();
  Error(Code::kWrongBrackets, span,
        is_record ? "the record " : "the constructor ", Quoted(name), " takes ",
        is_record ? "braces" : "parentheses")
      .hint = absl::StrCat("write `", name, is_record ? " { ... }`" : "(...)`",
                           was_allowed ? ", or pass `--edition 0.67`" : "");
  return was_allowed;
}

TypedNode* BodyChecker::Construct(const Entity& constructor, Span span,
                                  Arguments& arguments, Type hint) {
  Signature signature = ConstructorSignature(constructor);
  Use use = Instantiate(signature, span);
  TypedNodes fields = CheckArguments(use, arguments, hint, "field");
  return build_.Node(TypedKind::kConstruct,
                     use.arguments.Apply(signature.result), fields,
                     constructor.tag);
}

TypedNode* BodyChecker::CheckRecordLiteral(Syntax node, Type hint) {
  Arguments arguments = ArgumentsOf(node);
  Entity entity = ResolveGlobal(node[0], "record").value_or(Entity{.tag = 0});
  if (entity.type == nullptr) {
    if (entity.function != nullptr || entity.tag == 0)
      Error(Code::kNotCallable, node[0].span,
            "this is not a record, so it takes no fields");
    return Abandon(arguments);
  }
  CheckBrackets(entity, node[0].span, true, false);
  const SyntaxNode* spread = nullptr;
  for (const SyntaxNode* child : node.From(1)) {
    if (!child->Is(SyntaxKind::kSpread)) continue;
    if (child != &node[1] || entity.type->form != TypeForm::kRecord) {
      Error(Code::kBadArguments, child->span,
            child != &node[1] ? "`..` comes first, and once"
                              : "only a record can be updated with `..`");
      return Abandon(arguments);
    }
    spread = child;
  }
  if (spread == nullptr)
    return Construct(entity, node[0].span, arguments, hint);

  Signature signature = ConstructorSignature(entity);
  Use use = Instantiate(signature, node[0].span);
  Type type = use.arguments.Apply(signature.result);
  solver_.Hint(type, hint);
  Node* base = CheckAs((*spread)[0], type, "after `..`");
  TypedNodes children = CheckArguments(use, arguments, nullptr, "field", true);
  children.insert(children.begin(), base);
  return build_.Node(TypedKind::kUpdate, type, children);
}

}  // namespace dawn
