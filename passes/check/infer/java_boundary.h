// Which values may cross into or out of Java, and as what (spec 9.2, 9.4 to
// 9.6). `desugar` writes the conversions.
#pragma once

#include <string>

#include "ir-schema/java/java.h"
#include "passes/check/infer/context.h"

namespace dawn::check {

// A JAVA_CALL. A reference that may be null has an `Option` type.
TypedNode* JavaResult(Context& context, const JavaStep& step,
                      TypedNodes operands, Span span);

// A TO_JAVA, or for a function a JAVA_CALLBACK.
TypedNode* ToJava(Context& context, TypedNode* value,
                  const std::string& java_type, Span span,
                  bool may_set_sign = false);

TypedNode* CheckCallback(Context& context, const SyntaxNode& lambda,
                         const std::string& interface);

}  // namespace dawn::check
