// Names and fields, as values.
#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "ir-schema/syntax/views.h"
#include "passes/check/infer/arguments.h"
#include "passes/check/infer/context.h"
#include "passes/check/names/names.h"

namespace dawn::check {

// The top-level entity that `node` names, if it is such a name.
std::optional<Entity> ResolveGlobal(Context& context, const SyntaxNode& node,
                                    absl::string_view noun,
                                    Advice advice = NoAdvice);

// For a dot after a name that is no local. Reports one that is no value either,
// as in `Map.new()`.
bool ReportIfNoValue(Context& context, const DotSyntax& dot,
                     Arguments& arguments);

// For a name, or for a DOT that is not called.
TypedNode* CheckName(Context& context, const SyntaxNode& node, Type hint);

TypedNode* CheckEntityValue(Context& context, const Entity& entity, Span span,
                            Type hint);

// Null when `object` is no record with that field.
TypedNode* FindField(Context& context, TypedNode* object, Symbol name);

// Tells the index that `name` reads this FIELD.
void NoteField(Context& context, const SyntaxNode& name,
               const TypedNode* field);

}  // namespace dawn::check
