// Signatures of functions, constants and operations (spec 3.1, 3.2, 6.5).
#pragma once

#include "absl/strings/string_view.h"
#include "ir-schema/syntax/views.h"
#include "passes/check/declare/module_context.h"

namespace dawn::check {

// Fills in the parameters, result and row. It may add effect variables.
void ResolveSignature(ModuleContext& module, const FunctionSyntax& syntax,
                      Signature& signature);

void DeclareFunction(ModuleContext& module, const FunctionSyntax& syntax);

// `owner` says whose parameters they are, for the message.
void RefuseDefaults(ModuleContext& module, SyntaxNodes parameters,
                    absl::string_view owner);

void DeclareConstant(ModuleContext& module, const ConstSyntax& node);

// Only its name. Null when that is refused.
Effect* DeclareEffect(ModuleContext& module, const EffectSyntax& node);

void DeclareOperations(ModuleContext& module, const EffectSyntax& node,
                       Effect& effect);

}  // namespace dawn::check
