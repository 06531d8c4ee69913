// The conversions of values that cross into or out of Java (spec 9.2, 9.4 to
// 9.6). runtime-jvm's class `Java` does them at run time.
#pragma once

#include <string>

#include "ir-schema/java/java.h"
#include "passes/check/infer/context.h"

namespace dawn::check {

TypedNode* JavaNode(Context& context, const JavaStep& step,
                    TypedNodes operands);

// For a value that is not null.
TypedNode* FromJava(Context& context, TypedNode* value,
                    const std::string& java_type);

// Takes the step, and wraps a reference that may be null in an `Option`.
TypedNode* JavaResult(Context& context, const JavaStep& step,
                      TypedNodes operands, Span span);

// `narrow` is the runtime's method that checks an integer's range.
TypedNode* ToJava(Context& context, TypedNode* value,
                  const std::string& java_type, Span span, const char* narrow);

TypedNode* JavaArray(Context& context, const std::string& java_type,
                     const TypedNodes& elements);

TypedNode* CheckCallback(Context& context, const SyntaxNode& lambda,
                         const std::string& interface);

}  // namespace dawn::check
