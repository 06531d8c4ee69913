// The primitives, on the evaluator's values.
#pragma once

#include <span>

#include "passes/lib/value.h"

namespace dawn {

// What the failure primitives read and write.
struct FailureState {
  int64_t guard_depth = 0;
  bool is_pending = false;
  Value payload;
};

// Whether runtime-c's own function serves the primitive.
inline bool IsShared(Primitive primitive) {
  return primitive < Primitive::kArrayNew;
}

Value ApplyPrimitive(Primitive primitive, std::span<const Value> arguments,
                     FailureState& failure);

// The elements or bytes that a call will produce, to be paid for beforehand.
int64_t CostOfPrimitive(Primitive primitive, std::span<const Value> arguments);

}  // namespace dawn
