// `type`, `alias` and `opaque type` (spec 2).
#pragma once

#include "ir-schema/syntax/views.h"
#include "passes/check/declare/module_context.h"
#include "passes/check/declare/own_types.h"
#include "passes/check/names/names.h"

namespace dawn::check {

// For a type, a trait or an effect. False when the name is refused.
bool DeclareTypeName(ModuleContext& module, const SyntaxNode& name,
                     const Entity& entity);

// Only its name, its parameters and the names of its constructors.
void DeclareType(ModuleContext& module, const TypeDeclarationSyntax& node);

// Fills in the fields, once every type has a name.
void ResolveConstructors(ModuleContext& module, OwnType& type);

}  // namespace dawn::check
