// What `resumable`, the evaluator and std/internal/control.dawn agree on.
// primitives.h describes a suspension, and std's table pins the declarations.
#pragma once

#include "ir-schema/core/core.h"
#include "ir-schema/std_table.h"

namespace dawn {

// A link of a suspension's chain: the function that goes on, its saved state,
// and the rest of the chain.
inline Shape SuspensionLink() {
  static Shape link = Intern(ShapeData{Symbol("Frame"), PositionOf(Std::kFrame),
                                       Layouts(3, Layout::kRef)});
  return link;
}

// How `delimit` calls a link's function: the layout of its result, and then of
// the closure, the saved state, the value, whether that is a failure, and the
// pack of handlers that every function value takes.
inline Layouts LinkCall() {
  using enum Layout;
  return {kRef, kRef, kRef, kRef, kByte, kRef};
}

// Whether it is a call of a primitive that `resumable` removes.
inline bool IsControl(const Instruction& instruction) {
  return instruction.Is(Op::kPrimitive) &&
         InfoOf(instruction.primitive).lifetime.removed_by == Stage::kResumable;
}

}  // namespace dawn
