// Finds rotations of 32-bit words. Dawn spells one with two shifts of an Int
// and a mask, in which a C compiler does not see its one instruction.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/core.h"

namespace dawn {

struct Rotation {
  Var word;
  // From 1 to 31.
  int places_left;
};

// The variables that are such a rotation whenever the word fits in 32 unsigned
// bits.
absl::flat_hash_map<Var, Rotation> FindRotations(const Function& function);

}  // namespace dawn
