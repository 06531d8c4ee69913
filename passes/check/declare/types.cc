#include "passes/check/declare/types.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ir-schema/std_table.h"
#include "ir-schema/syntax/edition.h"
#include "passes/check/declare/functions.h"
#include "passes/check/declare/resolve_type.h"

namespace dawn::check {
namespace {

// A tag is 16 bits wide, and the runtime keeps the last few for itself.
constexpr size_t kMaxConstructors = 65000;

bool NamesBuiltinScalar(Symbol name) {
  return IsBuiltinTypeName(name) || name == "Char";
}

void DeclareConstructors(ModuleContext& module, const DataSyntax& node,
                         TypeDeclaration& type) {
  if (node.constructors.size() > kMaxConstructors)
    Error(module, Code::kTooComplex, node.name.span, "a type has at most ",
          kMaxConstructors, " constructors");
  for (const SyntaxNode* constructor : node.constructors) {
    int tag = static_cast<int>(type.constructors.size());
    type.constructors.push_back({constructor->text});
    const Entity* prelude =
        module.exports.Implicit(module.source).Find(kValues, constructor->text);
    if (NamesBuiltinScalar(constructor->text) ||
        (prelude != nullptr && !module.is_std())) {
      bool meant_alias =
          node.constructors.size() == 1 && constructor->children.empty();
      Error(module, Code::kReservedName, constructor->span,
            Quoted(constructor->text),
            " is part of the language, and cannot name a constructor")
          .hint = meant_alias
                      ? absl::StrCat("to name an existing type, write `alias ",
                                     node.name.text.str(), " = ",
                                     constructor->text.str(), "`")
                      : "choose another name";
    } else {
      module.scope.Declare(kValues, *constructor, {.type = &type, .tag = tag});
    }
  }
}

}  // namespace

bool DeclareTypeName(ModuleContext& module, const SyntaxNode& name,
                     const Entity& entity) {
  bool reserves_fewer = module.Has(Feature::kFewerReservedNames);
  const Entity* implicit =
      module.exports.Implicit(module.source).Find(kTypes, name.text);
  bool is_operator = implicit != nullptr &&
                     ModuleOf(implicit->name()) == Std::kOperatorsModule;
  bool is_prelude =
      implicit != nullptr && !is_operator &&
      !(reserves_fewer && (name.text == "Len" || name.text == "Loc"));
  if (IsBuiltinTypeName(name.text) || is_prelude) {
    Error(module, Code::kReservedName, name.span, Quoted(name.text),
          " is part of the language, and cannot be declared again")
        .hint = "choose another name";
    return false;
  }
  if (entity.type == nullptr && !reserves_fewer && is_operator) {
    Error(module, Code::kReservedName, name.span, Quoted(name.text),
          " is reserved for one of the language's own traits")
        .hint = "choose another name, or pass " +
                EditionFlagFor(Feature::kFewerReservedNames);
  }
  if (!module.scope.Declare(kTypes, name, entity)) return false;
  module.interface.NotePlace(Qualified(module, name), name.span);
  return true;
}

void DeclareType(ModuleContext& module, const TypeDeclarationSyntax& node) {
  TypeDeclaration& type = module.interface.get().types.emplace_back(
      TypeDeclaration{Qualified(module, node.name), node.visibility});
  if (node.whole.Is(SyntaxKind::kRecord)) type.form = TypeForm::kRecord;
  if (node.whole.Is(SyntaxKind::kAlias)) type.form = TypeForm::kAlias;
  if (node.whole.Is(SyntaxKind::kOpaque)) type.form = TypeForm::kOpaque;
  bool has_constructors =
      type.form == TypeForm::kSum || type.form == TypeForm::kRecord;
  if (!DeclareTypeName(module, node.name, {.type = &type})) {
    module.interface.get().types.pop_back();
    if (!has_constructors) return;
    for (const SyntaxNode* constructor : DataSyntax(node.whole).constructors)
      module.scope.DeclareBroken(constructor->text);
    return;
  }
  type.generics = ResolveGenerics(module, node.generics, false);
  module.declarations.Register(type);
  module.types.Add({&node.whole, &type,
                    has_constructors ? OwnType::Target::kResolved
                                     : OwnType::Target::kWaiting});
  if (has_constructors)
    DeclareConstructors(module, DataSyntax(node.whole), type);
}

void ResolveConstructors(ModuleContext& module, OwnType& type) {
  TypeDeclaration& declaration = *type.declaration;
  for (int tag = 0; tag < declaration.constructors.size(); ++tag) {
    const SyntaxNode& syntax = *DataSyntax(*type.syntax).constructors[tag];
    std::vector<Parameter>& fields = declaration.constructors[tag].fields;
    RefuseDefaults(module, syntax.children, "a field");
    for (const SyntaxNode* field : syntax.children) {
      const SyntaxNode& written = ParameterSyntax(*field).type;
      Type field_type =
          ResolveType(module, written, {&declaration.generics, false, true});
      if (std::any_of(fields.begin(), fields.end(),
                      [&](const Parameter& other) {
                        return other.name == field->text;
                      })) {
        Error(module, Code::kDuplicateName, field->span, Quoted(syntax.text),
              " already has a field ", Quoted(field->text));
        continue;
      }
      if (field_type == UnitType())
        Error(module, Code::kBadType, written.span, "a field cannot be `Unit`")
            .hint = "it would hold nothing, so leave it out";
      fields.push_back({field->text, field_type});
    }
  }
}

}  // namespace dawn::check
