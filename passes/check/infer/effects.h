// What a call performs, and whether it may (spec 6).
#pragma once

#include <cstddef>

#include "passes/check/infer/context.h"
#include "passes/check/infer/frame.h"

namespace dawn::check {

// Charges `row` to the enclosing frames. `source` says what performs it.
void Perform(Context& context, Row row, Span span, Phrase source);

// Reports what `allowed`, the frame's written row, lacks, and then adds it.
void CheckAllowed(Context& context, const Frame& frame, Row& allowed,
                  const Row& row, Span span, Phrase source);

// The row of a closure that is made just inside that many frames. If closures
// keep the handlers around them, it has what their arms perform in place of
// their effects.
Row Captured(const Context& context, Row row, size_t frame);

// For the call of a closure with this row, where closures keep their handlers.
void KeepDeclaredLabels(Context& context, const Row& row);

}  // namespace dawn::check
