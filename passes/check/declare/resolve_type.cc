// Written types and effect rows (spec 2, 6.1, 6.3).
#include <algorithm>

#include "absl/strings/match.h"
#include "passes/check/declare/module_context.h"
#include "passes/lib/base/text.h"

namespace dawn {
namespace {

constexpr size_t kMaxArity = 8;
// Each alias that applies another to itself can square this number.
constexpr size_t kMaxAliasParts = 100000;

std::optional<TypeKind> BuiltinKind(Symbol name) {
  static const auto* const kKinds = new absl::flat_hash_map<Symbol, TypeKind>{
      {Symbol("Int"), TypeKind::kInt},
      {Symbol("Float"), TypeKind::kFloat},
      {Symbol("Bool"), TypeKind::kBool},
      {Symbol("Unit"), TypeKind::kUnit},
      {Symbol("String"), TypeKind::kString},
      {Symbol("Bytes"), TypeKind::kBytes},
      {Symbol("Never"), TypeKind::kNever}};
  auto found = kKinds->find(name);
  return found == kKinds->end() ? std::nullopt : std::optional(found->second);
}

int IndexOfName(const std::vector<Generic>& generics, absl::string_view name) {
  auto found = std::find_if(
      generics.begin(), generics.end(),
      [&](const Generic& generic) { return generic.name == name; });
  return found == generics.end() ? -1
                                 : static_cast<int>(found - generics.begin());
}

bool IsProjection(Symbol name) {
  return StartsUpper(name.str()) && absl::StrContains(name.str(), '.');
}

// Equal parts count once.
size_t CountParts(Type type) {
  absl::flat_hash_set<Type> seen = {type};
  for (std::vector<Type> pending = {type}; !pending.empty();) {
    Type next = pending.back();
    pending.pop_back();
    for (Type part : next->arguments) {
      if (seen.insert(part).second) pending.push_back(part);
    }
  }
  return seen.size();
}

}  // namespace

bool IsBuiltinTypeName(Symbol name) { return BuiltinKind(name).has_value(); }

void ModuleChecker::CheckValueArity(size_t count, Span span) {
  if (count <= kMaxArity || is_old_edition()) return;
  reporter_
      .Error(Code::kTooComplex, span,
             "a function value or an operation takes at most ", kMaxArity,
             " parameters")
      .hint = "gather some of them in a record, or pass `--edition 0.67`";
}

Type ModuleChecker::ResolveType(const SyntaxNode& node, TypeScope scope) {
  Type type = ResolveResult(node, scope);
  if (type != NeverType()) return type;
  reporter_
      .Error(Code::kBadType, node.span,
             "`Never` can only be a function's result")
      .hint = "it has no values, so nothing can hold one";
  return ErrorType();
}

Type ModuleChecker::ResolveResult(const SyntaxNode& node, TypeScope scope) {
  if (node.Is(SyntaxKind::kNamedType)) return ResolveNamedType(node, scope);
  size_t count =
      node.children.size() - (node.Is(SyntaxKind::kFunctionType) ? 2 : 0);
  std::vector<Type> parts;
  for (size_t i = 0; i < count; ++i)
    parts.push_back(ResolveType(node[i], scope));
  if (node.Is(SyntaxKind::kFunctionType)) {
    CheckValueArity(count, node.span);
    Type result = ResolveResult(node[count], scope);
    return FunctionType(parts, result, ResolveRow(node[count + 1], scope));
  }
  if (count >= 2 && count <= kMaxArity) return TupleType(parts);
  reporter_
      .Error(Code::kBadType, node.span, "a tuple has 2 to ", kMaxArity,
             " elements")
      .hint = "use a record";
  return ErrorType();
}

int ModuleChecker::ResolveProjection(const SyntaxNode& node,
                                     const Generics& generics,
                                     const std::vector<Generic>& candidates) {
  const std::string& name = node.text.str();
  std::string subject = name.substr(0, name.find('.'));
  auto count = std::count_if(
      candidates.begin(), candidates.end(),
      [&](const Generic& generic) { return generic.name == node.text; });
  if (count == 1) return IndexOfName(candidates, name);
  if (IndexOfName(generics.types, subject) < 0) {
    reporter_.Error(
        Code::kBadType, node.span, Quoted(subject),
        " is not a type parameter, and only one has associated members");
  } else if (count == 0) {
    reporter_.Error(Code::kUndefinedName, node.span, "no bound of ",
                    Quoted(subject), " declares ",
                    Quoted(ShortName(node.text)));
  } else {
    reporter_.Error(Code::kAmbiguousName, node.span, "more than one bound of ",
                    Quoted(subject), " declares ",
                    Quoted(ShortName(node.text)));
  }
  return -1;
}

Type ModuleChecker::ResolveNamedType(const SyntaxNode& node, TypeScope scope) {
  const Generics& generics = *scope.generics;
  int parameter = IsProjection(node.text)
                      ? ResolveProjection(node, generics, generics.types)
                      : IndexOfName(generics.types, node.text.str());
  Type plain = parameter >= 0 ? ParameterType(parameter) : nullptr;
  if (parameter < 0 && IsProjection(node.text)) return ErrorType();
  if (std::optional<TypeKind> kind = BuiltinKind(node.text);
      kind && plain == nullptr)
    plain = BasicType(*kind);
  if (plain == nullptr &&
      (node.children.empty() || scope_.Find(kTypes, node.text) == nullptr)) {
    if (scope_.IsBrokenJava(node.text)) return ErrorType();
    if (const JavaClass* imported = scope_.FindJavaClass(node.text))
      plain = DawnTypeOf(JavaTypeOf(imported->name));
  }
  if (is_std() && node.text == "Any") plain = AnyType();
  if (is_std() && node.text == "Array" && node.children.size() == 1)
    return ArrayType(ResolveType(node[0], scope));
  if (plain != nullptr) {
    if (node.children.empty()) return plain;
    reporter_
        .Error(Code::kBadType, node.span, Quoted(node.text),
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
      scope_.Resolve(kTypes, node.text.str(), name_span, "type",
                     {"Int", "Float", "Bool", "Unit", "String", "Bytes"});
  if (entity.type != nullptr)
    return ApplyDeclaration(node, *entity.type, scope);
  if (!entity.is_broken())
    reporter_
        .Error(Code::kBadType, name_span, Quoted(node.text), " is ",
               entity.Noun(), ", not a type")
        .hint = entity.trait != nullptr
                    ? absl::StrCat("take a type parameter with a bound: `[T: ",
                                   node.text.str(), "]`")
                    : "";
  return ErrorType();
}

Type ModuleChecker::ApplyDeclaration(const SyntaxNode& node,
                                     const TypeDeclaration& declaration,
                                     TypeScope scope) {
  if (auto pending = types_by_name_.find(declaration.name);
      pending != types_by_name_.end()) {
    ResolveTarget(*pending->second, node.span);
    if (pending->second->state != PendingType::kResolved) return ErrorType();
  }
  Substitution arguments;
  for (const SyntaxNode* argument : node.children) {
    if (argument->Is(SyntaxKind::kRow)) {
      arguments.rows.push_back(ResolveRow(*argument, scope));
    } else {
      arguments.types.push_back(ResolveType(*argument, scope));
    }
  }
  bool is_alias = declaration.form == TypeForm::kAlias;
  const Generics& generics = declaration.generics;
  if (arguments.types.size() != generics.types.size()) {
    reporter_.Error(Code::kBadType, node.span, Quoted(node.text), " takes ",
                    Counted(generics.types.size(), "type argument"),
                    ", but is given ", arguments.types.size());
    return ErrorType();
  }
  if (!arguments.rows.empty() &&
      (!is_alias || arguments.rows.size() != generics.effects.size())) {
    reporter_
        .Error(
            Code::kBadType, node.span, Quoted(node.text), " takes ",
            Counted(is_alias ? generics.effects.size() : 0, "effect argument"))
        .hint = is_alias ? "" : "only an `alias` can be given effects";
    return ErrorType();
  }
  if (!is_alias) return NamedType(declaration.name, arguments.types);
  arguments.rows.resize(generics.effects.size(), Row::Io());
  Type expanded = arguments.Apply(declaration.target);
  if (expanded == declaration.target || CountParts(expanded) <= kMaxAliasParts)
    return expanded;
  reporter_
      .Error(Code::kTooComplex, node.span, Quoted(node.text),
             " stands for a type with more than ", kMaxAliasParts,
             " different parts")
      .hint = "make one of the aliases a record, which is not expanded";
  return ErrorType();
}

Row ModuleChecker::ResolveRow(const SyntaxNode& node, TypeScope scope) {
  Row row;
  for (const SyntaxNode* atom : node.children)
    row.Add(ResolveAtom(*atom, scope));
  return row;
}

Row ModuleChecker::ResolveAtom(const SyntaxNode& atom, TypeScope scope) {
  std::vector<Generic>& variables = scope.generics->effects;
  if (atom.text == "io") return Row::Io();
  if (IsProjection(atom.text)) {
    int index = ResolveProjection(atom, *scope.generics, variables);
    return index < 0 ? Row() : Row::OfParameter(index);
  }
  if (StartsUpper(ShortName(atom.text))) {
    const Effect* effect = ResolveEffect(atom);
    return effect == nullptr ? Row() : Row::OfLabel(effect->name);
  }
  int index = IndexOfName(variables, atom.text.str());
  if (index >= 0)
    return scope.effects_mean_io ? Row::Io() : Row::OfParameter(index);
  if (atom.text == "pure" && !is_old_edition()) {
    reporter_.Error(Code::kBadEffect, atom.span, "`pure` is not an effect")
        .hint = "leave the row out, or write `!()`";
    return {};
  }
  if (!scope.introduces_effects) {
    reporter_
        .Error(Code::kBadEffect, atom.span, "the effect variable ",
               Quoted(atom.text), " is not declared here")
        .hint =
        absl::StrCat("add `!", atom.text.str(),
                     "` to the declaration's parameters, or write `!io`");
    return Row::Io();
  }
  variables.push_back({atom.text});
  return Row::OfParameter(static_cast<int>(variables.size()) - 1);
}

const Effect* ModuleChecker::ResolveEffect(const SyntaxNode& name) {
  Entity entity = scope_.Resolve(kTypes, name.text.str(), name.span, "effect");
  if (!entity.is_broken() && entity.effect == nullptr)
    reporter_.Error(Code::kBadEffect, name.span, Quoted(name.text), " is ",
                    entity.Noun(), ", not an effect");
  return entity.effect;
}

}  // namespace dawn
