// Finds the call that was meant, when the one that is written names a function
// that is not there or that does not take its arguments. The type of the first
// argument leads the search through what the modules export.
#pragma once

#include <string>

#include "ir-schema/syntax/views.h"
#include "passes/check/infer/arguments.h"
#include "passes/check/infer/context.h"

namespace dawn::check {

// These give a hint, or nothing. They may check the first argument.
//
// For `f(x)` or `x.f()`, where no `f` is in scope.
std::string AdviseOnName(Context& context, const SyntaxNode& name,
                         Arguments& arguments);
// For `x.f`, where `x` has no such field.
std::string AdviseOnField(Context& context, const SyntaxNode& name,
                          Arguments& receiver);
// For `m.f(x)`, where `m` is a module with no `f`, or a type, or nothing.
std::string AdviseOnMember(Context& context, const DotSyntax& callee,
                           Arguments& arguments);

// These report a call at `span` only if they know what to write instead.
//
// For a function that may not take the first argument, or does not take that
// many.
bool ReportIfMeantForOther(Context& context, const Signature& function,
                           Span span, Arguments& arguments, bool takes_count);
// For two arguments, of which `misfit` is not what its parameter takes.
bool ReportIfSwapped(Context& context, const Signature& function, Span span,
                     Arguments& arguments, const Argument& misfit);

// Whether a call may have that many arguments.
bool TakesCount(const Signature& function, size_t count);

}  // namespace dawn::check
