// Signatures of functions, constants and operations (spec 3.1, 3.2, 6.5).
#include <algorithm>

#include "passes/check/declare/module_context.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {

Generics ModuleChecker::ResolveGenerics(const SyntaxNode& node,
                                        bool allows_bounds) {
  Generics generics;
  for (const SyntaxNode* generic : node.children) {
    std::vector<Generic>& list = generic->Is(SyntaxKind::kTypeParameter)
                                     ? generics.types
                                     : generics.effects;
    if (generic->text == "Never" ||
        (generic->text == "pure" && !is_old_edition()))
      reporter_.Error(Code::kReservedName, generic->span, Quoted(generic->text),
                      " cannot name a parameter");
    if (std::any_of(list.begin(), list.end(), [&](const Generic& other) {
          return other.name == generic->text;
        })) {
      reporter_.Error(Code::kDuplicateName, generic->span,
                      "the type parameter ", Quoted(generic->text),
                      " is declared twice");
    }
    list.push_back({generic->text});
  }
  int index = 0;
  for (const SyntaxNode* generic : node.children) {
    for (const SyntaxNode* bound : generic->children) {
      const Trait* trait = allows_bounds ? ResolveTrait(*bound) : nullptr;
      if (!allows_bounds)
        reporter_
            .Error(Code::kBadForm, bound->span,
                   "a type's parameter has no bounds")
            .hint = "put the bound on the functions and impls that need it";
      if (trait == nullptr) continue;
      const std::vector<Symbol>& bounds = generics.types[index].bounds;
      if (std::find(bounds.begin(), bounds.end(), trait->name) ==
          bounds.end()) {
        AddBound(generics, index, *trait);
      } else {
        reporter_.Error(Code::kDuplicateName, bound->span,
                        Quoted(generic->text), " has this bound already");
      }
    }
    if (generic->Is(SyntaxKind::kTypeParameter)) ++index;
  }
  return generics;
}

void ModuleChecker::AddBound(Generics& generics, int parameter,
                             const Trait& trait) const {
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

Signature& ModuleChecker::AddSignature(Signature signature) {
  if (declarations_.FindFunction(signature.name) != nullptr)
    return unpublished_.emplace_back(std::move(signature));
  Signature& added = interface_.functions.emplace_back(std::move(signature));
  declarations_.Register(added);
  return added;
}

void ModuleChecker::ResolveSignature(const FunctionSyntax& syntax,
                                     Signature& signature) {
  // An impl's effect variables pair with its trait's in this order (spec 6.5).
  TypeScope scope{&signature.generics, true};
  signature.row = ResolveRow(syntax.row, scope);
  for (const SyntaxNode* parameter : syntax.parameters.children)
    signature.parameters.push_back(
        {parameter->text, ResolveType((*parameter)[0], scope)});
  signature.result =
      syntax.result.present() ? ResolveResult(syntax.result, scope) : nullptr;
  signature.doc = reporter_.DocAbove(syntax.name.span.begin);
  places_.emplace(signature.name, syntax.name.span);
}

void ModuleChecker::DeclareFunction(const SyntaxNode& node) {
  FunctionSyntax syntax(node);
  Signature& signature =
      AddSignature({.name = Qualified(syntax.name),
                    .visibility = static_cast<Visibility>(node.value),
                    .generics = ResolveGenerics(syntax.generics, true)});
  ResolveSignature(syntax, signature);
  scope_.Declare(kValues, syntax.name, {.function = &signature});
  if (signature.result == nullptr &&
      signature.visibility != Visibility::kPrivate) {
    reporter_
        .Error(Code::kCannotInfer, syntax.name.span,
               "a `pub` function states its result type")
        .hint = "add `-> Type` after the parameters";
  }
  DeclareDefaults(syntax, signature);
  if (syntax.body.Is(SyntaxKind::kExtern)) DeclareFallback(syntax, signature);
  Body& body = bodies_.emplace_back(
      Body{Body::Kind::kFunction, &signature, &syntax.name,
           syntax.parameters.children, &syntax.body,
           signature.result == nullptr && !syntax.row.present()});
  if (signature.result == nullptr) bodies_to_infer_[&signature] = &body;
}

void ModuleChecker::DeclareFallback(const FunctionSyntax& syntax,
                                    const Signature& signature) {
  if (!syntax.body[0].present() || signature.result == nullptr) return;
  Signature fallback = signature;
  fallback.name = FallbackName(signature.name);
  fallback.kind = FunctionKind::kHidden;
  bodies_.push_back({Body::Kind::kFunction, &AddSignature(fallback),
                     &syntax.name, syntax.parameters.children,
                     &syntax.body[0]});
}

void ModuleChecker::DeclareDefaults(const FunctionSyntax& syntax,
                                    Signature& signature) {
  bool declares_caller = false;
  for (int i = 0; i < signature.parameters.size(); ++i) {
    const SyntaxNode& value = syntax.parameters[i][1];
    Parameter& parameter = signature.parameters[i];
    if (!value.present()) continue;
    if (value.Is(SyntaxKind::kCall) && value.children.size() == 1 &&
        value[0].Is(SyntaxKind::kValueName) && value[0].text == "caller") {
      ForEach({SyntaxKind::kFunction}, [&](const SyntaxNode& other) {
        declares_caller |= other[0].text == "caller";
      });
      if (!declares_caller) {
        parameter.default_kind = DefaultKind::kCaller;
        if (parameter.type->name != std_names::kLoc &&
            !parameter.type->has_error)
          reporter_.Error(Code::kBadDefault, value.span,
                          "`caller()` is a `Loc`, but this parameter is not");
        continue;
      }
    }
    parameter.default_kind = DefaultKind::kExpression;
    Signature& hidden =
        AddSignature({.name = DefaultArgumentName(signature.name, i),
                      .kind = FunctionKind::kHidden,
                      .generics = signature.generics,
                      .parameters = {signature.parameters.begin(),
                                     signature.parameters.begin() + i},
                      .result = parameter.type});
    bodies_.push_back({Body::Kind::kDefault, &hidden, &syntax.parameters[i],
                       syntax.parameters.From(0).first(i), &value});
  }
}

void ModuleChecker::RefuseDefaults(std::span<SyntaxNode* const> parameters,
                                   absl::string_view owner) {
  for (const SyntaxNode* parameter : parameters) {
    if ((*parameter)[1].present())
      reporter_
          .Error(Code::kBadDefault, (*parameter)[1].span, owner,
                 " cannot have a default")
          .hint = "only a top-level function's parameter can";
  }
}

void ModuleChecker::DeclareConstant(const SyntaxNode& node) {
  Generics none;
  Signature& signature =
      AddSignature({.name = Qualified(node[0]),
                    .visibility = static_cast<Visibility>(node.value),
                    .kind = FunctionKind::kConstant,
                    .result = ResolveType(node[1], {&none}),
                    .doc = reporter_.DocAbove(node[0].span.begin)});
  if (const Entity* type = scope_.Find(kTypes, node[0].text);
      type != nullptr && !type->is_broken() && is_old_edition()) {
    reporter_.Error(Code::kDuplicateName, node[0].span, Quoted(node[0].text),
                    " is already ", type->Noun());
  }
  scope_.Declare(kValues, node[0], {.function = &signature});
  places_.emplace(signature.name, node[0].span);
  bodies_.push_back(
      {Body::Kind::kConstant, &signature, &node[0], {}, &node[2]});
}

void ModuleChecker::DeclareEffect(const SyntaxNode& node) {
  Effect& effect = interface_.effects.emplace_back(
      Effect{Qualified(node[0]),
             static_cast<Visibility>(node.value),
             {},
             node.Is(SyntaxKind::kControlEffect)});
  if (!DeclareTypeName(node[0], {.effect = &effect})) {
    interface_.effects.pop_back();
    for (const SyntaxNode* operation : node[1].children)
      scope_.DeclareBroken((*operation)[0].text);
    return;
  }
  declarations_.Register(effect);
  effects_.emplace_back(&node, &effect);
}

void ModuleChecker::DeclareOperations(const SyntaxNode& node, Effect& effect) {
  constexpr size_t kMostControlParameters = 7;
  for (const SyntaxNode* member : node[1].children) {
    FunctionSyntax syntax(*member);
    Signature& operation =
        AddSignature({.name = Qualified(syntax.name),
                      .visibility = effect.visibility,
                      .kind = FunctionKind::kOperation,
                      .owner = effect.name,
                      .index = static_cast<int>(effect.operations.size())});
    ResolveSignature(syntax, operation);
    operation.row = Row::OfLabel(effect.name);
    RefuseDefaults(syntax.parameters.children, "an operation's parameter");
    if (effect.is_control &&
        operation.parameters.size() == kMostControlParameters + 1) {
      reporter_
          .Error(Code::kBadEffect, syntax.name.span,
                 "a `ctl` operation takes at most ", kMostControlParameters,
                 " parameters")
          .hint = "its arm also takes the continuation: group some in a record";
    }
    CheckValueArity(operation.parameters.size(), syntax.name.span);
    if (effect.name != std_names::kMem)
      RefuseHeldBuffer(operation.AsType(), syntax.name.span,
                       "an operation's signature");
    if (!operation.generics.effects.empty())
      reporter_
          .Error(Code::kBadEffect, syntax.name.span,
                 "an operation cannot have effect variables")
          .hint = "write `!io` or a named effect in the function type";
    if (scope_.Declare(kValues, syntax.name, {.function = &operation}))
      effect.operations.push_back(operation.name);
  }
}

}  // namespace dawn
