// `type`, `alias` and `opaque type` (spec 2).
#include <algorithm>

#include "passes/check/declare/module_context.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

// A tag is 16 bits wide, and the runtime keeps the last few for itself.
constexpr size_t kMaxConstructors = 65000;

// The operator, literal and staging traits of spec 3.5.
bool NamesBuiltinScalar(Symbol name) {
  return IsBuiltinTypeName(name) || name == "Char";
}

}  // namespace

bool ModuleChecker::DeclareTypeName(const SyntaxNode& name,
                                    const Entity& entity) {
  bool is_new_since_067 = name.text == "Len" || name.text == "Loc";
  const Entity* implicit = exports_.Implicit(source()).Find(kTypes, name.text);
  bool is_operator = implicit != nullptr &&
                     ModuleOf(implicit->name()) == std_names::kOperatorsModule;
  bool is_prelude = implicit != nullptr && !is_operator &&
                    !(is_old_edition() && is_new_since_067);
  if (IsBuiltinTypeName(name.text) || is_prelude) {
    reporter_
        .Error(Code::kReservedName, name.span, Quoted(name.text),
               " is part of the language, and cannot be declared again")
        .hint = "choose another name";
    return false;
  }
  if (entity.type == nullptr && !is_old_edition() && is_operator) {
    reporter_
        .Error(Code::kReservedName, name.span, Quoted(name.text),
               " is reserved for one of the language's own traits")
        .hint = "choose another name, or pass `--edition 0.67`";
  }
  if (!scope_.Declare(kTypes, name, entity)) return false;
  places_[Qualified(name)] = name.span;
  return true;
}

void ModuleChecker::DeclareType(const SyntaxNode& node) {
  TypeDeclaration& type = interface_.types.emplace_back(
      TypeDeclaration{Qualified(node[0]), static_cast<Visibility>(node.value)});
  if (node.Is(SyntaxKind::kRecord)) type.form = TypeForm::kRecord;
  if (node.Is(SyntaxKind::kAlias)) type.form = TypeForm::kAlias;
  if (node.Is(SyntaxKind::kOpaque)) type.form = TypeForm::kOpaque;
  bool has_constructors =
      type.form == TypeForm::kSum || type.form == TypeForm::kRecord;
  if (!DeclareTypeName(node[0], {.type = &type})) {
    interface_.types.pop_back();
    for (size_t i = 3; has_constructors && i < node.children.size(); ++i)
      scope_.DeclareBroken(node[i].text);
    return;
  }
  type.generics = ResolveGenerics(node[1], false);
  declarations_.Register(type);
  types_by_name_[type.name] = &types_.emplace_back(PendingType{
      &node, &type,
      has_constructors ? PendingType::kResolved : PendingType::kWaiting});
  if (!has_constructors) return;

  if (node.From(3).size() > kMaxConstructors)
    reporter_.Error(Code::kTooComplex, node[0].span, "a type has at most ",
                    kMaxConstructors, " constructors");
  for (const SyntaxNode* constructor : node.From(3)) {
    int tag = static_cast<int>(type.constructors.size());
    type.constructors.push_back({constructor->text});
    const Entity* prelude =
        exports_.Implicit(source()).Find(kValues, constructor->text);
    if (NamesBuiltinScalar(constructor->text) ||
        (prelude != nullptr && !is_std())) {
      bool meant_alias =
          node.children.size() == 4 && constructor->children.empty();
      reporter_
          .Error(Code::kReservedName, constructor->span,
                 Quoted(constructor->text),
                 " is part of the language, and cannot name a constructor")
          .hint = meant_alias
                      ? absl::StrCat("to name an existing type, write `alias ",
                                     node[0].text.str(), " = ",
                                     constructor->text.str(), "`")
                      : "choose another name";
    } else {
      scope_.Declare(kValues, *constructor, {.type = &type, .tag = tag});
    }
  }
}

void ModuleChecker::ResolveTarget(PendingType& type, Span use) {
  TypeDeclaration& declaration = *type.declaration;
  if (type.state == PendingType::kResolving) {
    reporter_
        .Error(Code::kBadType, use, Quoted(ShortName(declaration.name)),
               " is defined in terms of itself")
        .hint = "only a record or a type with constructors can be recursive";
  }
  if (type.state != PendingType::kWaiting) return;
  type.state = PendingType::kResolving;
  declaration.target = ErrorType();
  declaration.target = ResolveType(
      (*type.syntax)[2],
      {&declaration.generics, false, declaration.form == TypeForm::kOpaque});
  type.state = PendingType::kResolved;
}

void ModuleChecker::ResolveConstructors(PendingType& type) {
  TypeDeclaration& declaration = *type.declaration;
  for (int tag = 0; tag < declaration.constructors.size(); ++tag) {
    const SyntaxNode& syntax = (*type.syntax)[3 + tag];
    std::vector<Parameter>& fields = declaration.constructors[tag].fields;
    RefuseDefaults(syntax.children, "a field");
    for (const SyntaxNode* field : syntax.children) {
      Type field_type =
          ResolveType((*field)[0], {&declaration.generics, false, true});
      if (std::any_of(fields.begin(), fields.end(),
                      [&](const Parameter& other) {
                        return other.name == field->text;
                      })) {
        reporter_.Error(Code::kDuplicateName, field->span, Quoted(syntax.text),
                        " already has a field ", Quoted(field->text));
        continue;
      }
      if (field_type == UnitType())
        reporter_
            .Error(Code::kBadType, (*field)[0].span, "a field cannot be `Unit`")
            .hint = "it would hold nothing, so leave it out";
      fields.push_back({field->text, field_type});
    }
  }
}

}  // namespace dawn
