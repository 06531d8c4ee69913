// A buffer of std/mem must not outlive its `with_mem`, or that would not be
// pure (spec 10.6).
#pragma once

#include "absl/strings/string_view.h"
#include "passes/check/declare/module_context.h"

namespace dawn::check {

// For the result of a `with_mem`.
void RefuseEscapingBuffer(ModuleContext& module, Type type,
                          const Generics& generics, Span span);

// `place` is what may not hold one.
void RefuseHeldBuffer(ModuleContext& module, Type type, Span span,
                      absl::string_view place);

}  // namespace dawn::check
