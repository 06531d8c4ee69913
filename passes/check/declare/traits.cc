#include "passes/check/declare/traits.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "passes/check/declare/body_queue.h"
#include "passes/check/declare/functions.h"
#include "passes/check/declare/resolve_type.h"
#include "passes/check/declare/types.h"

namespace dawn::check {
namespace {

// The first member of that kind and name, or null.
const SyntaxNode* FindMember(const SyntaxNode& members, SyntaxKind kind,
                             absl::string_view name) {
  auto found = std::find_if(
      members.children.begin(), members.children.end(),
      [&](const SyntaxNode* member) {
        return member->Is(kind) && DeclarationSyntax(*member).name.text == name;
      });
  return found == members.children.end() ? nullptr : *found;
}

bool IsRepeat(const SyntaxNode& members, const SyntaxNode& member) {
  return FindMember(members, member.kind,
                    DeclarationSyntax(member).name.text.str()) != &member;
}

bool Declares(const Trait& trait, const SyntaxNode& member) {
  Symbol name = DeclarationSyntax(member).name.text;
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
Span HeadOf(const ImplSyntax& impl) {
  return {impl.trait.span.begin, impl.subject.span.end + 1};
}

Row ResolveGroundRow(ModuleContext& module, const SyntaxNode& row) {
  Generics variables;
  Row resolved = ResolveRow(module, row, {&variables, true});
  if (resolved.parameters.empty()) return resolved;
  Error(module, Code::kBadEffect, row.span,
        "an associated effect cannot be an effect variable")
      .hint = "bind it to a named effect, `!io` or `!()`";
  return Row::Io();
}

bool CheckImplSubject(ModuleContext& module, const ImplSyntax& node,
                      const Impl& impl) {
  Type subject = impl.subject;
  std::vector<bool> is_used(node.generics.children.size());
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
    Error(module, Code::kBadImpl, node.subject.span,
          Quoted(Print(subject, impl.generics)),
          " cannot be the subject of an impl")
        .hint =
        "a subject is one named type, applied to each of the impl's type "
        "parameters once";
  } else if (!module.is_std() && ModuleOf(impl.trait) != module.source.module &&
             ModuleOf(subject->name) != module.source.module) {
    Error(module, Code::kBadImpl, HeadOf(node),
          "this module declares neither the trait nor the type of this impl")
        .hint =
        "move it to the module of one of them, or wrap the type in one of your "
        "own";
  } else if (module.declarations.FindImpl(impl.trait, subject) != nullptr) {
    Error(module, Code::kBadImpl, HeadOf(node),
          Quoted(Print(subject, impl.generics)), " already has an impl of ",
          Quoted(node.trait.text));
  } else {
    return true;
  }
  return false;
}

void BindAssociated(ModuleContext& module, const ImplSyntax& node,
                    const Trait& trait, Impl& impl) {
  std::vector<std::string> missing;
  for (Symbol name : trait.associated_types) {
    const SyntaxNode* member =
        FindMember(node.members, SyntaxKind::kAssociatedType, name.str());
    if (member == nullptr) missing.push_back(Quoted("type " + name.str()));
    Type type = member == nullptr
                    ? ErrorType()
                    : ResolveType(module, AssociatedSyntax(*member).binding,
                                  {&impl.generics});
    if (member != nullptr && type->Is(TypeKind::kParameter) &&
        impl.generics.types[type->index].is_associated()) {
      Error(module, Code::kBadImpl, AssociatedSyntax(*member).binding.span,
            "an associated type cannot be bound to another associated type");
    }
    impl.associated_types.push_back(type);
  }
  for (const AssociatedEffect& effect : trait.associated_effects) {
    const SyntaxNode* member = FindMember(
        node.members, SyntaxKind::kAssociatedEffect, effect.name.str());
    if (member == nullptr && !effect.default_row)
      missing.push_back(Quoted("effect " + effect.name.str()));
    impl.associated_effects.push_back(
        member == nullptr
            ? effect.default_row.value_or(Row())
            : ResolveGroundRow(module, AssociatedSyntax(*member).binding));
  }
  for (Symbol method : trait.methods) {
    bool is_written = FindMember(node.members, SyntaxKind::kFunction,
                                 ShortName(method)) != nullptr;
    if (!is_written &&
        !module.declarations.GetFunction(method).has_default_body)
      missing.push_back(Quoted(absl::StrCat("fn ", ShortName(method))));
    impl.methods.push_back(is_written ? MethodOrigin::kWritten
                                      : MethodOrigin::kDefault);
  }
  if (!missing.empty())
    Error(module, Code::kImplMismatch, HeadOf(node), "this impl lacks ",
          absl::StrJoin(missing, " and "));
}

const Impl* DeclareImpl(ModuleContext& module, const ImplSyntax& node) {
  const Trait* trait = ResolveTrait(module, node.trait);
  size_t errors_before = module.reporter.diagnostics().size();
  Generics generics = ResolveGenerics(module, node.generics, true);
  Type subject = ResolveType(module, node.subject, {&generics});
  if (trait == nullptr || subject->has_error) return nullptr;
  Impl impl = module.interface.NewImpl(*trait, generics, subject);
  if (module.reporter.diagnostics().size() > errors_before ||
      !CheckImplSubject(module, node, impl))
    return nullptr;

  for (const SyntaxNode* member : node.members.children) {
    const SyntaxNode& name = DeclarationSyntax(*member).name;
    if (!Declares(*trait, *member)) {
      Error(module, Code::kImplMismatch, name.span, "the trait ",
            Quoted(node.trait.text), " has no member ", Quoted(name.text));
    } else if (IsRepeat(node.members, *member)) {
      Error(module, Code::kDuplicateName, name.span, "this impl already has ",
            Quoted(name.text));
    }
  }
  BindAssociated(module, node, *trait, impl);
  const Impl& added = module.interface.AddImpl(std::move(impl));
  module.interface.NotePlace(added.name, HeadOf(node));
  return &added;
}

void CompareMethod(ModuleContext& module, const FunctionSyntax& syntax,
                   const Signature& written, const Signature& expected) {
  if (written.AsType()->has_error || expected.AsType()->has_error) return;
  Row excess = written.row.Without(expected.row);
  if (expected.row.io) excess.parameters = {};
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
  Error(module, Code::kImplMismatch, syntax.name.span, Quoted(syntax.name.text),
        " differs from the trait's in its ", difference)
      .hint = absl::StrCat("for this type it is `fn ", syntax.name.text.str(),
                           text.substr(text.find('(')), "`");
}

void DeclareImplMethods(ModuleContext& module, const ImplSyntax& node,
                        const Impl& impl) {
  for (Symbol method : module.declarations.GetTrait(impl.trait).methods) {
    Signature expected = MethodSignature(module, impl, method);
    const SyntaxNode* member =
        FindMember(node.members, SyntaxKind::kFunction, ShortName(method));
    if (member == nullptr) {
      module.interface.AddSignature(expected);
      continue;
    }
    FunctionSyntax syntax(*member);
    module.scope.Note(syntax.name.span,
                      {.function = module.declarations.FindFunction(method)});
    Signature& written =
        module.interface.AddSignature({.name = expected.name,
                                       .kind = FunctionKind::kHidden,
                                       .generics = impl.generics});
    ResolveSignature(module, syntax, written);
    RefuseDefaults(module, syntax.parameters.children, "a method's parameter");
    CompareMethod(module, syntax, written, expected);
    module.bodies.Add({.purpose = Purpose::kMethod,
                       .signature = &written,
                       .name = &syntax.name,
                       .parameters = syntax.parameters.children,
                       .expression = &syntax.body,
                       .owner = method});
  }
}

}  // namespace

Trait* DeclareTrait(ModuleContext& module, const TraitSyntax& node) {
  Trait& trait = module.interface.get().traits.emplace_back(
      Trait{Qualified(module, node.name), node.visibility});
  if (!DeclareTypeName(module, node.name, {.trait = &trait})) {
    module.interface.get().traits.pop_back();
    for (const SyntaxNode* member : node.members.children)
      module.scope.DeclareBroken(DeclarationSyntax(*member).name.text);
    return nullptr;
  }
  for (const SyntaxNode* member : node.members.children) {
    const SyntaxNode& name = DeclarationSyntax(*member).name;
    if (member->Is(SyntaxKind::kFunction)) continue;
    if (name.text == "Never")
      Error(module, Code::kReservedName, name.span,
            "`Never` cannot name an associated type");
    if (IsRepeat(node.members, *member)) {
      Error(module, Code::kDuplicateName, name.span,
            "the trait already declares ", Quoted(name.text));
    } else if (member->Is(SyntaxKind::kAssociatedType)) {
      trait.associated_types.push_back(name.text);
    } else {
      trait.associated_effects.push_back({name.text});
    }
  }
  module.declarations.Register(trait);
  return &trait;
}

void DeclareMethods(ModuleContext& module, const TraitSyntax& node,
                    Trait& trait) {
  for (AssociatedEffect& effect : trait.associated_effects) {
    const SyntaxNode& row =
        AssociatedSyntax(*FindMember(node.members,
                                     SyntaxKind::kAssociatedEffect,
                                     effect.name.str()))
            .binding;
    if (row.present()) effect.default_row = ResolveGroundRow(module, row);
  }
  Generics generics = ResolveGenerics(module, node.generics, false);
  AddBound(generics, 0, trait);
  for (const SyntaxNode* member : node.members.children) {
    if (!member->Is(SyntaxKind::kFunction)) continue;
    FunctionSyntax syntax(*member);
    Signature& method = module.interface.AddSignature(
        {.name = Qualified(module, syntax.name),
         .visibility = trait.visibility,
         .kind = FunctionKind::kMethod,
         .generics = generics,
         .owner = trait.name,
         .index = static_cast<int>(trait.methods.size()),
         .has_default_body = syntax.body.present()});
    for (const SyntaxNode* effect : syntax.generics.children)
      method.generics.effects.push_back({effect->text});
    ResolveSignature(module, syntax, method);
    RefuseDefaults(module, syntax.parameters.children, "a method's parameter");
    if (!module.scope.Declare(kValues, syntax.name, {.function = &method}))
      continue;
    trait.methods.push_back(method.name);
    if (!method.has_default_body) continue;
    Signature body = method;
    body.name = DefaultBodyName(method.name);
    body.kind = FunctionKind::kHidden;
    module.bodies.Add({.purpose = Purpose::kDefaultBody,
                       .signature = &module.interface.AddSignature(body),
                       .name = &syntax.name,
                       .parameters = syntax.parameters.children,
                       .expression = &syntax.body,
                       .owner = method.name});
  }
}

std::vector<const Impl*> DeclareImpls(ModuleContext& module) {
  std::vector<const Impl*> impls;
  std::vector<ImplSyntax> written;
  for (const SyntaxNode* node : module.top_level) {
    if (!node->Is(SyntaxKind::kImpl)) continue;
    if (const Impl* impl = DeclareImpl(module, ImplSyntax(*node))) {
      impls.push_back(impl);
      written.emplace_back(*node);
    }
  }
  for (size_t i = 0; i < impls.size(); ++i)
    DeclareImplMethods(module, written[i], *impls[i]);
  return impls;
}

Signature MethodSignature(const ModuleContext& module, const Impl& impl,
                          Symbol method) {
  const Signature& declared = module.declarations.GetFunction(method);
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

}  // namespace dawn::check
