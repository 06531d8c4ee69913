// Java in the `else` of an `extern c`, which a native build can do without.
#pragma once

#include "ir-schema/syntax/syntax.h"
#include "ir-schema/syntax/views.h"

namespace dawn::check {

// Whether the module has both a `use java` and a fallback. Without Java, only
// what a native program can reach of it is checked, and its classes are mere
// names of types.
bool HasJavaForFallbacks(SyntaxNodes top_level);

}  // namespace dawn::check
