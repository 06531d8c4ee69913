// `trait` and `impl` (spec 3.5).
#include <algorithm>

#include "absl/strings/str_join.h"
#include "passes/check/declare/module_context.h"

namespace dawn {
namespace {

// The first member of that kind and name, or null.
const SyntaxNode* FindMember(const SyntaxNode& members, SyntaxKind kind,
                             absl::string_view name) {
  auto found =
      std::find_if(members.children.begin(), members.children.end(),
                   [&](const SyntaxNode* member) {
                     return member->Is(kind) && (*member)[0].text == name;
                   });
  return found == members.children.end() ? nullptr : *found;
}

bool IsRepeat(const SyntaxNode& members, const SyntaxNode& member) {
  return FindMember(members, member.kind, member[0].text.str()) != &member;
}

bool Declares(const Trait& trait, const SyntaxNode& member) {
  Symbol name = member[0].text;
  if (member.Is(SyntaxKind::kFunction))
    return std::any_of(
        trait.methods.begin(), trait.methods.end(),
        [&](Symbol method) { return name == ShortName(method); });
  if (member.Is(SyntaxKind::kAssociatedType))
    return std::find(trait.associated_types.begin(),
                     trait.associated_types.end(),
                     name) != trait.associated_types.end();
  return std::any_of(
      trait.associated_effects.begin(), trait.associated_effects.end(),
      [&](const AssociatedEffect& effect) { return effect.name == name; });
}

// The span of `Trait[Subject]`.
Span HeadOf(const SyntaxNode& impl) {
  return {impl[0].span.begin, impl[3].span.end + 1};
}

}  // namespace

void ModuleChecker::DeclareTrait(const SyntaxNode& node) {
  Trait& trait = interface_.traits.emplace_back(
      Trait{Qualified(node[0]), static_cast<Visibility>(node.value)});
  if (!DeclareTypeName(node[0], {.trait = &trait})) {
    interface_.traits.pop_back();
    for (const SyntaxNode* member : node[2].children)
      scope_.DeclareBroken((*member)[0].text);
    return;
  }
  for (const SyntaxNode* member : node[2].children) {
    const SyntaxNode& name = (*member)[0];
    if (member->Is(SyntaxKind::kFunction)) continue;
    if (name.text == "Never")
      reporter_.Error(Code::kReservedName, name.span,
                      "`Never` cannot name an associated type");
    if (IsRepeat(node[2], *member)) {
      reporter_.Error(Code::kDuplicateName, name.span,
                      "the trait already declares ", Quoted(name.text));
    } else if (member->Is(SyntaxKind::kAssociatedType)) {
      trait.associated_types.push_back(name.text);
    } else {
      trait.associated_effects.push_back({name.text});
    }
  }
  declarations_.Register(trait);
  traits_.emplace_back(&node, &trait);
}

void ModuleChecker::DeclareMethods(const SyntaxNode& node, Trait& trait) {
  for (AssociatedEffect& effect : trait.associated_effects) {
    const SyntaxNode& row = (*FindMember(node[2], SyntaxKind::kAssociatedEffect,
                                         effect.name.str()))[1];
    if (row.present()) effect.default_row = ResolveGroundRow(row);
  }
  Generics generics = ResolveGenerics(node[1], false);
  AddBound(generics, 0, trait);
  for (const SyntaxNode* member : node[2].children) {
    if (!member->Is(SyntaxKind::kFunction)) continue;
    FunctionSyntax syntax(*member);
    Signature& method =
        AddSignature({.name = Qualified(syntax.name),
                      .visibility = trait.visibility,
                      .kind = FunctionKind::kMethod,
                      .generics = generics,
                      .owner = trait.name,
                      .index = static_cast<int>(trait.methods.size()),
                      .has_default_body = syntax.body.present()});
    for (const SyntaxNode* effect : syntax.generics.children)
      method.generics.effects.push_back({effect->text});
    ResolveSignature(syntax, method);
    RefuseDefaults(syntax.parameters.children, "a method's parameter");
    if (!scope_.Declare(kValues, syntax.name, {.function = &method})) continue;
    trait.methods.push_back(method.name);
    if (!method.has_default_body) continue;
    Signature body = method;
    body.name = DefaultBodyName(method.name);
    body.kind = FunctionKind::kHidden;
    bodies_.push_back({Body::Kind::kFunction, &AddSignature(body), &syntax.name,
                       syntax.parameters.children, &syntax.body});
  }
}

Row ModuleChecker::ResolveGroundRow(const SyntaxNode& row) {
  Generics variables;
  Row resolved = ResolveRow(row, {&variables, true});
  if (resolved.parameters.empty()) return resolved;
  reporter_
      .Error(Code::kBadEffect, row.span,
             "an associated effect cannot be an effect variable")
      .hint = "bind it to a named effect, `!io` or `!()`";
  return Row::Io();
}

const Trait* ModuleChecker::ResolveTrait(const SyntaxNode& name) {
  Entity entity = scope_.Resolve(kTypes, name.text.str(), name.span, "trait");
  if (!entity.is_broken() && entity.trait == nullptr)
    reporter_.Error(Code::kBadType, name.span, Quoted(name.text), " is ",
                    entity.Noun(), ", not a trait");
  return entity.trait;
}

Impl ModuleChecker::NewImpl(const Trait& trait, Generics generics,
                            Type subject) {
  // Two traits or types from different modules may share a short name.
  std::string name =
      absl::StrCat(ShortName(trait.name), "[",
                   ShortName(Declarations::HeadOf(subject)), "]");
  Symbol qualified = Qualify(source().module, name);
  for (int i = 2; impl_names_.contains(qualified); ++i)
    qualified = Qualify(source().module, absl::StrCat(name, i));
  impl_names_.insert(qualified);
  return {qualified, trait.name, std::move(generics), subject};
}

void ModuleChecker::DeclareImpl(const SyntaxNode& node) {
  const Trait* trait = ResolveTrait(node[0]);
  size_t errors_before = reporter_.diagnostics().size();
  Generics generics = ResolveGenerics(node[1], true);
  Type subject = ResolveType(node[3], {&generics});
  if (trait == nullptr || subject->has_error) return;
  Impl impl = NewImpl(*trait, generics, subject);
  if (reporter_.diagnostics().size() > errors_before ||
      !CheckImplSubject(node, impl))
    return;

  for (const SyntaxNode* member : node[2].children) {
    const SyntaxNode& name = (*member)[0];
    if (!Declares(*trait, *member)) {
      reporter_.Error(Code::kImplMismatch, name.span, "the trait ",
                      Quoted(node[0].text), " has no member ",
                      Quoted(name.text));
    } else if (IsRepeat(node[2], *member)) {
      reporter_.Error(Code::kDuplicateName, name.span, "this impl already has ",
                      Quoted(name.text));
    }
  }
  BindAssociated(node, *trait, impl);
  const Impl& added = interface_.impls.emplace_back(std::move(impl));
  declarations_.Register(added);
  impls_.emplace_back(&node, &added);
  places_[added.name] = HeadOf(node);
}

bool ModuleChecker::CheckImplSubject(const SyntaxNode& node, const Impl& impl) {
  Type subject = impl.subject;
  std::vector<bool> is_used(node[1].children.size());
  bool is_regular = !subject->Is(TypeKind::kParameter) &&
                    !subject->Is(TypeKind::kTuple) &&
                    !subject->Is(TypeKind::kFunction) &&
                    subject->arguments.size() == is_used.size();
  for (Type argument : subject->arguments) {
    is_regular = is_regular && argument->Is(TypeKind::kParameter) &&
                 argument->index < is_used.size() && !is_used[argument->index];
    if (is_regular) is_used[argument->index] = true;
  }
  if (!is_regular) {
    reporter_
        .Error(Code::kBadImpl, node[3].span,
               Quoted(Print(subject, impl.generics)),
               " cannot be the subject of an impl")
        .hint =
        "a subject is one named type, applied to each of the impl's type "
        "parameters once";
  } else if (!is_std() && ModuleOf(impl.trait) != source().module &&
             ModuleOf(subject->name) != source().module) {
    reporter_
        .Error(
            Code::kBadImpl, HeadOf(node),
            "this module declares neither the trait nor the type of this impl")
        .hint =
        "move it to the module of one of them, or wrap the type in one of your "
        "own";
  } else if (declarations_.FindImpl(impl.trait, subject) != nullptr) {
    reporter_.Error(Code::kBadImpl, HeadOf(node),
                    Quoted(Print(subject, impl.generics)),
                    " already has an impl of ", Quoted(node[0].text));
  } else {
    return true;
  }
  return false;
}

void ModuleChecker::BindAssociated(const SyntaxNode& node, const Trait& trait,
                                   Impl& impl) {
  std::vector<std::string> missing;
  for (Symbol name : trait.associated_types) {
    const SyntaxNode* member =
        FindMember(node[2], SyntaxKind::kAssociatedType, name.str());
    if (member == nullptr) missing.push_back(Quoted("type " + name.str()));
    Type type = member == nullptr ? ErrorType()
                                  : ResolveType((*member)[1], {&impl.generics});
    if (member != nullptr && type->Is(TypeKind::kParameter) &&
        impl.generics.types[type->index].is_associated()) {
      reporter_.Error(
          Code::kBadImpl, (*member)[1].span,
          "an associated type cannot be bound to another associated type");
    }
    impl.associated_types.push_back(type);
  }
  for (const AssociatedEffect& effect : trait.associated_effects) {
    const SyntaxNode* member =
        FindMember(node[2], SyntaxKind::kAssociatedEffect, effect.name.str());
    if (member == nullptr && !effect.default_row)
      missing.push_back(Quoted("effect " + effect.name.str()));
    impl.associated_effects.push_back(member == nullptr
                                          ? effect.default_row.value_or(Row())
                                          : ResolveGroundRow((*member)[1]));
  }
  for (Symbol method : trait.methods) {
    bool is_written = FindMember(node[2], SyntaxKind::kFunction,
                                 ShortName(method)) != nullptr;
    if (!is_written && !declarations_.GetFunction(method).has_default_body)
      missing.push_back(Quoted(absl::StrCat("fn ", ShortName(method))));
    impl.methods.push_back(is_written ? MethodOrigin::kWritten
                                      : MethodOrigin::kDefault);
  }
  if (!missing.empty())
    reporter_.Error(Code::kImplMismatch, HeadOf(node), "this impl lacks ",
                    absl::StrJoin(missing, " and "));
}

Signature ModuleChecker::MethodSignature(const Impl& impl,
                                         Symbol method) const {
  const Signature& declared = declarations_.GetFunction(method);
  Signature signature{.name = ImplMethodName(impl, method),
                      .kind = FunctionKind::kHidden,
                      .generics = impl.generics};
  Substitution arguments{impl.associated_types, impl.associated_effects};
  arguments.types.insert(arguments.types.begin(), impl.subject);
  for (size_t i = impl.associated_effects.size();
       i < declared.generics.effects.size(); ++i) {
    arguments.rows.push_back(
        Row::OfParameter(static_cast<int>(signature.generics.effects.size())));
    signature.generics.effects.push_back(declared.generics.effects[i]);
  }
  for (const Parameter& parameter : declared.parameters)
    signature.parameters.push_back(
        {parameter.name, arguments.Apply(parameter.type)});
  signature.result = arguments.Apply(declared.result);
  signature.row = arguments.Apply(declared.row);
  return signature;
}

void ModuleChecker::DeclareImplMethods(const SyntaxNode& node,
                                       const Impl& impl) {
  for (Symbol method : declarations_.GetTrait(impl.trait).methods) {
    Signature expected = MethodSignature(impl, method);
    const SyntaxNode* member =
        FindMember(node[2], SyntaxKind::kFunction, ShortName(method));
    if (member == nullptr) {
      AddSignature(expected);
      continue;
    }
    FunctionSyntax syntax(*member);
    scope_.Note(syntax.name.span,
                {.function = declarations_.FindFunction(method)});
    Signature& written = AddSignature({.name = expected.name,
                                       .kind = FunctionKind::kHidden,
                                       .generics = impl.generics});
    ResolveSignature(syntax, written);
    RefuseDefaults(syntax.parameters.children, "a method's parameter");
    CompareMethod(syntax, written, expected);
    bodies_.push_back({Body::Kind::kFunction, &written, &syntax.name,
                       syntax.parameters.children, &syntax.body});
  }
}

void ModuleChecker::CompareMethod(const FunctionSyntax& syntax,
                                  const Signature& written,
                                  const Signature& expected) {
  if (written.AsType()->has_error || expected.AsType()->has_error) return;
  Row excess = written.row.Without(expected.row);
  if (expected.row.io) excess.parameters.clear();
  const char* difference = nullptr;
  if (TypesOf(written.parameters) != TypesOf(expected.parameters)) {
    difference = "parameters";
  } else if (written.result != expected.result) {
    difference = "result";
  } else if (!excess.empty() || written.row.labels != expected.row.labels ||
             written.generics.effects.size() !=
                 expected.generics.effects.size()) {
    difference = "effects";
  }
  if (difference == nullptr) return;
  std::string text = Print(expected);
  reporter_
      .Error(Code::kImplMismatch, syntax.name.span, Quoted(syntax.name.text),
             " differs from the trait's in its ", difference)
      .hint = absl::StrCat("for this type it is `fn ", syntax.name.text.str(),
                           text.substr(text.find('(')), "`");
}

}  // namespace dawn
