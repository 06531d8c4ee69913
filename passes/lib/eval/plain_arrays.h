// The updates of arrays in Core that has no counts yet.
//
// An array that only the operand holds is changed in place. Otherwise versions
// share a buffer, and the one that ends where it does may still append.
#pragma once

#include <cstdint>
#include <span>

#include "passes/lib/eval/value.h"

namespace dawn {

// These two are of an operand that a variable holds as well.
bool CanSet(const Object& array);
bool CanGrow(const Object& array);

Value WithElement(const Value& array, int64_t index, const Value& element);
// Lets go of the element if nothing else holds the array.
Value Vacated(const Value& array, int64_t index);
// `more` may be elements of the array itself.
Value Appended(const Value& array, std::span<const Value> more);
Value Prepended(const Value& array, std::span<const Value> more);
Value Sliced(const Value& array, int64_t from, int64_t to);

// How many elements `Prepended` writes, amortised.
int64_t CostOfPrepending(const Object& array, int64_t more);

}  // namespace dawn
