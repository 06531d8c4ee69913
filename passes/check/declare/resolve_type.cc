#include "passes/check/declare/resolve_type.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "ir-schema/java/java.h"
#include "ir-schema/syntax/edition.h"
#include "ir-schema/syntax/views.h"
#include "passes/check/foreign/java_classes.h"
#include "passes/check/names/names.h"
#include "passes/lib/base/text.h"
#include "passes/lib/typed/java_types.h"

namespace dawn::check {
namespace {

constexpr size_t kMaxArity = 8;
// Each alias that applies another to itself can square this number.
constexpr size_t kMaxAliasParts = 100000;

int IndexOfName(const std::vector<Generic>& generics, absl::string_view name) {
  auto found = std::find_if(
      generics.begin(), generics.end(),
      [&](const Generic& generic) { return generic.name == name; });
  return found == generics.end() ? -1
                                 : static_cast<int>(found - generics.begin());
}

bool IsProjection(Symbol name) {
  const std::string& text = name.str();
  return absl::StrContains(text, '.') && StartsUpper(text);
}

// Equal parts count once.
size_t CountParts(Type type) {
  absl::flat_hash_set<Type> seen = {type};
  for (Types pending = {type}; !pending.empty();) {
    Type next = pending.back();
    pending.pop_back();
    for (Type part : next->arguments) {
      if (seen.insert(part).second) pending.push_back(part);
    }
  }
  return seen.size();
}

Type ResolveFunctionType(ModuleContext& module, const FunctionTypeSyntax& node,
                         TypeScope scope) {
  Types parameters;
  for (const SyntaxNode* parameter : node.parameters)
    parameters.push_back(ResolveType(module, *parameter, scope));
  CheckValueArity(module, parameters.size(), node.span);
  Type result = ResolveResult(module, node.result, scope);
  return FunctionType(parameters, result, ResolveRow(module, node.row, scope));
}

// The index among `candidates` of the projection `T.Name`, or -1.
int ResolveProjection(ModuleContext& module, const SyntaxNode& node,
                      const Generics& generics,
                      const std::vector<Generic>& candidates) {
  const std::string& name = node.text.str();
  std::string subject = name.substr(0, name.find('.'));
  auto count = std::count_if(
      candidates.begin(), candidates.end(),
      [&](const Generic& generic) { return generic.name == node.text; });
  if (count == 1) return IndexOfName(candidates, name);
  if (IndexOfName(generics.types, subject) < 0) {
    Error(module, Code::kBadType, node.span, Quoted(subject),
          " is not a type parameter, and only one has associated members");
  } else if (count == 0) {
    Error(module, Code::kUndefinedName, node.span, "no bound of ",
          Quoted(subject), " declares ", Quoted(ShortName(node.text)));
  } else {
    Error(module, Code::kAmbiguousName, node.span, "more than one bound of ",
          Quoted(subject), " declares ", Quoted(ShortName(node.text)));
  }
  return -1;
}

Type ApplyDeclaration(ModuleContext& module, const SyntaxNode& node,
                      const TypeDeclaration& declaration, TypeScope scope) {
  if (OwnType* own = module.types.Find(declaration.name)) {
    ResolveTarget(module, *own, node.span);
    if (own->target != OwnType::Target::kResolved) return ErrorType();
  }
  Substitution arguments;
  for (const SyntaxNode* argument : node.children) {
    if (argument->Is(SyntaxKind::kRow)) {
      arguments.rows.push_back(ResolveRow(module, *argument, scope));
    } else {
      arguments.types.push_back(ResolveType(module, *argument, scope));
    }
  }
  bool is_alias = declaration.form == TypeForm::kAlias;
  const Generics& generics = declaration.generics;
  if (arguments.types.size() != generics.types.size()) {
    Error(module, Code::kBadType, node.span, Quoted(node.text), " takes ",
          Counted(generics.types.size(), "type argument"), ", but is given ",
          arguments.types.size());
    return ErrorType();
  }
  if (!arguments.rows.empty() &&
      (!is_alias || arguments.rows.size() != generics.effects.size())) {
    Error(module, Code::kBadType, node.span, Quoted(node.text), " takes ",
          Counted(is_alias ? generics.effects.size() : 0, "effect argument"))
        .hint = is_alias ? "" : "only an `alias` can be given effects";
    return ErrorType();
  }
  if (!is_alias) return NamedType(declaration.name, arguments.types);
  arguments.rows.resize(generics.effects.size(), Row::Io());
  Type expanded = arguments.Apply(declaration.target);
  if (expanded == declaration.target || CountParts(expanded) <= kMaxAliasParts)
    return expanded;
  Error(module, Code::kTooComplex, node.span, Quoted(node.text),
        " stands for a type with more than ", kMaxAliasParts,
        " different parts")
      .hint = "make one of the aliases a record, which is not expanded";
  return ErrorType();
}

Type ResolveNamedType(ModuleContext& module, const SyntaxNode& node,
                      TypeScope scope) {
  const Generics& generics = *scope.generics;
  bool is_projection = IsProjection(node.text);
  int parameter =
      is_projection ? ResolveProjection(module, node, generics, generics.types)
                    : IndexOfName(generics.types, node.text.str());
  Type plain = parameter >= 0 ? ParameterType(parameter) : nullptr;
  if (parameter < 0 && is_projection) return ErrorType();
  if (std::optional<TypeKind> kind = BuiltinTypeKind(node.text);
      kind && plain == nullptr)
    plain = BasicType(*kind);
  if (plain == nullptr && (node.children.empty() ||
                           module.scope.Find(kTypes, node.text) == nullptr)) {
    if (module.scope.IsBrokenJava(node.text)) return ErrorType();
    if (const JavaClass* imported = module.scope.FindJavaClass(node.text))
      plain = DawnTypeOf(JavaTypeOf(imported->name));
  }
  if (module.is_std() && node.text == "Any") plain = AnyType();
  if (module.is_std() && node.text == "Array" && node.children.size() == 1)
    return ArrayType(ResolveType(module, *node.children.front(), scope));
  if (plain != nullptr) {
    if (node.children.empty()) return plain;
    Error(module, Code::kBadType, node.span, Quoted(node.text),
          " takes no type arguments")
        .hint = plain->Is(TypeKind::kJava)
                    ? "Dawn sees a Java class without its generics"
                    : "";
    return ErrorType();
  }
  Span name_span{
      node.span.begin,
      std::min<int>(node.span.end, node.span.begin + node.text.str().size())};
  Entity entity =
      module.scope.Resolve(kTypes, node.text, name_span, "type", [] {
        return std::vector<std::string>{"Int",  "Float",  "Bool",
                                        "Unit", "String", "Bytes"};
      });
  if (entity.type != nullptr)
    return ApplyDeclaration(module, node, *entity.type, scope);
  if (!entity.is_broken())
    Error(module, Code::kBadType, name_span, Quoted(node.text), " is ",
          entity.Noun(), ", not a type")
        .hint = entity.trait != nullptr
                    ? absl::StrCat("take a type parameter with a bound: `[T: ",
                                   node.text.str(), "]`")
                    : "";
  return ErrorType();
}

Row ResolveAtom(ModuleContext& module, const SyntaxNode& atom,
                TypeScope scope) {
  std::vector<Generic>& variables = scope.generics->effects;
  if (atom.text == "io") return Row::Io();
  if (IsProjection(atom.text)) {
    int index = ResolveProjection(module, atom, *scope.generics, variables);
    return index < 0 ? Row() : Row::OfParameter(index);
  }
  if (StartsUpper(ShortName(atom.text))) {
    const Effect* effect = ResolveEffect(module, atom);
    return effect == nullptr ? Row() : Row::OfLabel(effect->name);
  }
  int index = IndexOfName(variables, atom.text.str());
  if (index >= 0)
    return scope.effects_mean_io ? Row::Io() : Row::OfParameter(index);
  if (atom.text == "pure" && !module.Has(Feature::kFewerReservedNames)) {
    Error(module, Code::kBadEffect, atom.span, "`pure` is not an effect").hint =
        "leave the row out, or write `!()`";
    return {};
  }
  if (!scope.introduces_effects) {
    Error(module, Code::kBadEffect, atom.span, "the effect variable ",
          Quoted(atom.text), " is not declared here")
        .hint =
        absl::StrCat("add `!", atom.text.str(),
                     "` to the declaration's parameters, or write `!io`");
    return Row::Io();
  }
  variables.push_back({atom.text});
  return Row::OfParameter(static_cast<int>(variables.size()) - 1);
}

}  // namespace

Type ResolveType(ModuleContext& module, const SyntaxNode& node,
                 TypeScope scope) {
  Type type = ResolveResult(module, node, scope);
  if (type != NeverType()) return type;
  Error(module, Code::kBadType, node.span,
        "`Never` can only be a function's result")
      .hint = "it has no values, so nothing can hold one";
  return ErrorType();
}

Type ResolveResult(ModuleContext& module, const SyntaxNode& node,
                   TypeScope scope) {
  if (node.Is(SyntaxKind::kNamedType))
    return ResolveNamedType(module, node, scope);
  if (node.Is(SyntaxKind::kFunctionType))
    return ResolveFunctionType(module, FunctionTypeSyntax(node), scope);
  Types parts;
  for (const SyntaxNode* part : node.children)
    parts.push_back(ResolveType(module, *part, scope));
  if (parts.size() >= 2 && parts.size() <= kMaxArity) return TupleType(parts);
  Error(module, Code::kBadType, node.span, "a tuple has 2 to ", kMaxArity,
        " elements")
      .hint = "use a record";
  return ErrorType();
}

void ResolveTarget(ModuleContext& module, OwnType& type, Span use) {
  TypeDeclaration& declaration = *type.declaration;
  if (type.target == OwnType::Target::kResolving) {
    Error(module, Code::kBadType, use, Quoted(ShortName(declaration.name)),
          " is defined in terms of itself")
        .hint = "only a record or a type with constructors can be recursive";
  }
  if (type.target != OwnType::Target::kWaiting) return;
  type.target = OwnType::Target::kResolving;
  declaration.target = ErrorType();
  declaration.target = ResolveType(
      module, AliasSyntax(*type.syntax).target,
      {&declaration.generics, false, declaration.form == TypeForm::kOpaque});
  type.target = OwnType::Target::kResolved;
}

Row ResolveRow(ModuleContext& module, const SyntaxNode& node, TypeScope scope) {
  Row row;
  for (const SyntaxNode* atom : node.children)
    row.Add(ResolveAtom(module, *atom, scope));
  return row;
}

const Effect* ResolveEffect(ModuleContext& module, const SyntaxNode& name) {
  Entity entity = module.scope.Resolve(kTypes, name.text, name.span, "effect");
  if (!entity.is_broken() && entity.effect == nullptr)
    Error(module, Code::kBadEffect, name.span, Quoted(name.text), " is ",
          entity.Noun(), ", not an effect");
  return entity.effect;
}

Generics ResolveGenerics(ModuleContext& module, const SyntaxNode& node,
                         bool allows_bounds) {
  Generics generics;
  for (const SyntaxNode* generic : node.children) {
    std::vector<Generic>& list = generic->Is(SyntaxKind::kTypeParameter)
                                     ? generics.types
                                     : generics.effects;
    if (generic->text == "Never" ||
        (generic->text == "pure" && !module.Has(Feature::kFewerReservedNames)))
      Error(module, Code::kReservedName, generic->span, Quoted(generic->text),
            " cannot name a parameter");
    if (std::any_of(list.begin(), list.end(), [&](const Generic& other) {
          return other.name == generic->text;
        })) {
      Error(module, Code::kDuplicateName, generic->span, "the type parameter ",
            Quoted(generic->text), " is declared twice");
    }
    list.push_back({generic->text});
  }
  int index = 0;
  for (const SyntaxNode* generic : node.children) {
    for (const SyntaxNode* bound : generic->children) {
      const Trait* trait =
          allows_bounds ? ResolveTrait(module, *bound) : nullptr;
      if (!allows_bounds)
        Error(module, Code::kBadForm, bound->span,
              "a type's parameter has no bounds")
            .hint = "put the bound on the functions and impls that need it";
      if (trait == nullptr) continue;
      const std::vector<Symbol>& bounds = generics.types[index].bounds;
      if (std::find(bounds.begin(), bounds.end(), trait->name) ==
          bounds.end()) {
        AddBound(generics, index, *trait);
      } else {
        Error(module, Code::kDuplicateName, bound->span, Quoted(generic->text),
              " has this bound already");
      }
    }
    if (generic->Is(SyntaxKind::kTypeParameter)) ++index;
  }
  return generics;
}

const Trait* ResolveTrait(ModuleContext& module, const SyntaxNode& name) {
  Entity entity = module.scope.Resolve(kTypes, name.text, name.span, "trait");
  // A type may have the name of an operator's trait, and does not hide it.
  if (entity.type != nullptr) {
    if (const Trait* trait = module.declarations.FindTrait(
            Qualify(NameOf(Std::kOperatorsModule), name.text.str())))
      return trait;
  }
  if (!entity.is_broken() && entity.trait == nullptr)
    Error(module, Code::kBadType, name.span, Quoted(name.text), " is ",
          entity.Noun(), ", not a trait");
  return entity.trait;
}

void AddBound(Generics& generics, int parameter, const Trait& trait) {
  Symbol subject = generics.types[parameter].name;
  generics.types[parameter].bounds.push_back(trait.name);
  for (int i = 0; i < trait.associated_types.size(); ++i)
    generics.types.push_back({Qualify(subject, trait.associated_types[i].str()),
                              {},
                              trait.name,
                              parameter,
                              i});
  for (int i = 0; i < trait.associated_effects.size(); ++i)
    generics.effects.push_back(
        {Qualify(subject, trait.associated_effects[i].name.str()),
         {},
         trait.name,
         parameter,
         i});
}

void CheckValueArity(ModuleContext& module, size_t count, Span span) {
  if (count <= kMaxArity || module.Has(Feature::kUnlimitedArity)) return;
  Error(module, Code::kTooComplex, span,
        "a function value or an operation takes at most ", kMaxArity,
        " parameters")
      .hint = "gather some of them in a record, or pass " +
              EditionFlagFor(Feature::kUnlimitedArity);
}

}  // namespace dawn::check
