#include "passes/check/declare/module.h"

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/syntax/views.h"
#include "passes/check/declare/derive.h"
#include "passes/check/declare/entries.h"
#include "passes/check/declare/functions.h"
#include "passes/check/declare/imports.h"
#include "passes/check/declare/own_types.h"
#include "passes/check/declare/resolve_type.h"
#include "passes/check/declare/surface.h"
#include "passes/check/declare/traits.h"
#include "passes/check/declare/types.h"

namespace dawn::check {

void DeclareModule(ModuleContext& module) {
  using enum SyntaxKind;
  ReadImports(module);

  // Every type-level name comes first, so declarations may be in any order.
  absl::flat_hash_map<const SyntaxNode*, Trait*> traits;
  absl::flat_hash_map<const SyntaxNode*, Effect*> effects;
  for (const SyntaxNode* node : module.top_level) {
    if (node->Is(kSum) || node->Is(kRecord) || node->Is(kAlias) ||
        node->Is(kOpaque))
      DeclareType(module, TypeDeclarationSyntax(*node));
    if (node->Is(kTrait))
      traits[node] = DeclareTrait(module, TraitSyntax(*node));
    if (node->Is(kEffect) || node->Is(kControlEffect))
      effects[node] = DeclareEffect(module, EffectSyntax(*node));
  }

  // Then what the types stand for and hold.
  for (OwnType& type : module.types)
    ResolveTarget(module, type, DeclarationSyntax(*type.syntax).name.span);
  for (OwnType& type : module.types) ResolveConstructors(module, type);

  // Values go in the order of the source, so that the later of two clashing
  // names has the error.
  for (const SyntaxNode* node : module.top_level) {
    if (node->Is(kFunction)) DeclareFunction(module, FunctionSyntax(*node));
    if (node->Is(kConst)) DeclareConstant(module, ConstSyntax(*node));
    if (auto trait = traits.find(node);
        trait != traits.end() && trait->second != nullptr)
      DeclareMethods(module, TraitSyntax(*node), *trait->second);
    if (auto effect = effects.find(node);
        effect != effects.end() && effect->second != nullptr)
      DeclareOperations(module, EffectSyntax(*node), *effect->second);
  }

  // Impls need their traits' methods, and a written one takes the place of one
  // that would be derived.
  std::vector<const Impl*> impls = DeclareImpls(module);
  CheckEqHashPairs(module, impls);
  DeriveImpls(module);

  DeclareTests(module);
  CheckSurface(module, impls);
}

}  // namespace dawn::check
