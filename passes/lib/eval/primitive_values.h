// The primitives, on the evaluator's values.
#pragma once

#include <optional>
#include <span>

#include "passes/lib/eval/value.h"

namespace dawn {

// What the primitives for failure, suspension and the root read and write.
struct FailureState {
  int64_t guard_depth = 0;
  bool is_pending = false;
  Value payload;
  std::optional<Value> suspension;
  std::optional<Value> root;
  // How many constants are being evaluated.
  int comptime_depth = 0;
};

Value ApplyPrimitive(Primitive primitive, std::span<const Value> arguments,
                     FailureState& failure);

// What a call will allocate, if a mere number decides that. Any other call
// takes at most a few times what its arguments do.
int64_t BytesAskedBy(Primitive primitive, std::span<const Value> arguments);

// The elements or bytes that a call will produce, to be paid for beforehand.
int64_t CostOfPrimitive(Primitive primitive, std::span<const Value> arguments);

}  // namespace dawn
