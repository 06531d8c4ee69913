#include "passes/check/declare/functions.h"

#include <cstddef>

#include "absl/algorithm/container.h"
#include "ir-schema/std_table.h"
#include "ir-schema/syntax/edition.h"
#include "passes/check/declare/body_queue.h"
#include "passes/check/declare/buffers.h"
#include "passes/check/declare/resolve_type.h"
#include "passes/check/declare/types.h"
#include "passes/check/names/names.h"

namespace dawn::check {
namespace {

void DeclareFallback(ModuleContext& module, const FunctionSyntax& syntax,
                     const Signature& signature) {
  const SyntaxNode& body = ExternSyntax(syntax.body).fallback;
  if (!body.present() || signature.result == nullptr) return;
  Signature fallback = signature;
  fallback.name = FallbackName(signature.name);
  fallback.kind = FunctionKind::kHidden;
  module.bodies.Add({.purpose = Purpose::kFallback,
                     .signature = &module.interface.AddSignature(fallback),
                     .name = &syntax.name,
                     .parameters = syntax.parameters.children,
                     .expression = &body,
                     .owner = signature.name});
}

// Whether `value` is the language's `caller()`, and not a call of the module's
// own function of that name.
bool IsCaller(const ModuleContext& module, const SyntaxNode& value) {
  if (!value.Is(SyntaxKind::kCall)) return false;
  CallSyntax call(value);
  return call.arguments.empty() && call.callee.Is(SyntaxKind::kValueName) &&
         call.callee.text == "caller" &&
         absl::c_none_of(module.top_level, [](const SyntaxNode* node) {
           return node->Is(SyntaxKind::kFunction) &&
                  FunctionSyntax(*node).name.text == "caller";
         });
}

void DeclareDefaults(ModuleContext& module, const FunctionSyntax& syntax,
                     Signature& signature) {
  for (int i = 0; i < signature.parameters.size(); ++i) {
    const SyntaxNode& value =
        ParameterSyntax(syntax.parameters[i]).default_value;
    Parameter& parameter = signature.parameters[i];
    if (!value.present()) continue;
    if (IsCaller(module, value)) {
      parameter.default_kind = DefaultKind::kCaller;
      if (parameter.type->name != Std::kLoc && !parameter.type->has_error)
        Error(module, Code::kBadDefault, value.span,
              "`caller()` is a `Loc`, but this parameter is not");
      continue;
    }
    // A default is a hidden function of the parameters before it.
    parameter.default_kind = DefaultKind::kExpression;
    Signature& hidden = module.interface.AddSignature(
        {.name = DefaultArgumentName(signature.name, i),
         .kind = FunctionKind::kHidden,
         .generics = signature.generics,
         .parameters = {signature.parameters.begin(),
                        signature.parameters.begin() + i},
         .result = parameter.type});
    module.bodies.Add({.purpose = Purpose::kDefaultArgument,
                       .signature = &hidden,
                       .name = &syntax.parameters[i],
                       .parameters = syntax.parameters.From(0).first(i),
                       .expression = &value,
                       .owner = signature.name});
  }
}

}  // namespace

void ResolveSignature(ModuleContext& module, const FunctionSyntax& syntax,
                      Signature& signature) {
  // An impl's effect variables pair with its trait's in this order (spec 6.5).
  TypeScope scope{&signature.generics, true};
  signature.row = ResolveRow(module, syntax.row, scope);
  for (const SyntaxNode* parameter : syntax.parameters.children)
    signature.parameters.push_back(
        {parameter->text,
         ResolveType(module, ParameterSyntax(*parameter).type, scope)});
  signature.result = syntax.result.present()
                         ? ResolveResult(module, syntax.result, scope)
                         : nullptr;
  signature.doc = module.reporter.DocAbove(syntax.name.span.begin);
  module.interface.NotePlace(signature.name, syntax.name.span);
}

void DeclareFunction(ModuleContext& module, const FunctionSyntax& syntax) {
  Signature& signature = module.interface.AddSignature(
      {.name = Qualified(module, syntax.name),
       .visibility = syntax.visibility,
       .generics = ResolveGenerics(module, syntax.generics, true)});
  ResolveSignature(module, syntax, signature);
  module.scope.Declare(kValues, syntax.name, {.function = &signature});
  if (signature.result == nullptr &&
      signature.visibility != Visibility::kPrivate) {
    Error(module, Code::kCannotInfer, syntax.name.span,
          "a `pub` function states its result type")
        .hint = "add `-> Type` after the parameters";
  }
  DeclareDefaults(module, syntax, signature);
  if (syntax.body.Is(SyntaxKind::kExtern))
    DeclareFallback(module, syntax, signature);
  module.bodies.Add({Purpose::kFunction, &signature, &syntax.name,
                     syntax.parameters.children, &syntax.body,
                     signature.result == nullptr && !syntax.row.present()});
}

void RefuseDefaults(ModuleContext& module, SyntaxNodes parameters,
                    absl::string_view owner) {
  for (const SyntaxNode* parameter : parameters) {
    const SyntaxNode& value = ParameterSyntax(*parameter).default_value;
    if (value.present())
      Error(module, Code::kBadDefault, value.span, owner,
            " cannot have a default")
          .hint = "only a top-level function's parameter can";
  }
}

void DeclareConstant(ModuleContext& module, const ConstSyntax& node) {
  Generics none;
  Signature& signature = module.interface.AddSignature(
      {.name = Qualified(module, node.name),
       .visibility = node.visibility,
       .kind = FunctionKind::kConstant,
       .result = ResolveType(module, node.type, {&none}),
       .doc = module.reporter.DocAbove(node.name.span.begin)});
  if (const Entity* type = module.scope.Find(kTypes, node.name.text);
      type != nullptr && !type->is_broken() &&
      module.Has(Feature::kConstantsClashWithTypes)) {
    Error(module, Code::kDuplicateName, node.name.span, Quoted(node.name.text),
          " is already ", type->Noun());
  }
  module.scope.Declare(kValues, node.name, {.function = &signature});
  module.interface.NotePlace(signature.name, node.name.span);
  module.bodies.Add(
      {Purpose::kConstant, &signature, &node.name, {}, &node.initializer});
}

Effect* DeclareEffect(ModuleContext& module, const EffectSyntax& node) {
  Effect& effect = module.interface.get().effects.emplace_back(Effect{
      Qualified(module, node.name), node.visibility, {}, node.is_control});
  if (!DeclareTypeName(module, node.name, {.effect = &effect})) {
    module.interface.get().effects.pop_back();
    for (const SyntaxNode* operation : node.operations.children)
      module.scope.DeclareBroken(DeclarationSyntax(*operation).name.text);
    return nullptr;
  }
  module.declarations.Register(effect);
  return &effect;
}

void DeclareOperations(ModuleContext& module, const EffectSyntax& node,
                       Effect& effect) {
  constexpr size_t kMostControlParameters = 7;
  for (const SyntaxNode* member : node.operations.children) {
    FunctionSyntax syntax(*member);
    Signature& operation = module.interface.AddSignature(
        {.name = Qualified(module, syntax.name),
         .visibility = effect.visibility,
         .kind = FunctionKind::kOperation,
         .owner = effect.name,
         .index = static_cast<int>(effect.operations.size())});
    ResolveSignature(module, syntax, operation);
    operation.row = Row::OfLabel(effect.name);
    RefuseDefaults(module, syntax.parameters.children,
                   "an operation's parameter");
    if (effect.is_control &&
        operation.parameters.size() == kMostControlParameters + 1) {
      Error(module, Code::kBadEffect, syntax.name.span,
            "a `ctl` operation takes at most ", kMostControlParameters,
            " parameters")
          .hint = "its arm also takes the continuation: group some in a record";
    }
    CheckValueArity(module, operation.parameters.size(), syntax.name.span);
    if (effect.name != Std::kMem)
      RefuseHeldBuffer(module, operation.AsType(), syntax.name.span,
                       "an operation's signature");
    if (!operation.generics.effects.empty())
      Error(module, Code::kBadEffect, syntax.name.span,
            "an operation cannot have effect variables")
          .hint = "write `!io` or a named effect in the function type";
    if (module.scope.Declare(kValues, syntax.name, {.function = &operation}))
      effect.operations.push_back(operation.name);
  }
}

}  // namespace dawn::check
