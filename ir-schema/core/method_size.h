// What `split` guarantees, in terms that need no class file.
#pragma once

#include <cstddef>

#include "ir-schema/core/core.h"

namespace dawn {

// HotSpot never compiles a method of more than 8,000 bytes.
inline constexpr int kLargestMethod = 7800;
// A piece is sized before it is written, so one that hands many values to
// others may miss that. It is still far from the 65,535 bytes that a method may
// have.
inline constexpr int kLargestPiece = 4 * kLargestMethod;
// Of parameters, arguments or fields. A method has 255 slots for its
// parameters, and an Int takes two.
inline constexpr size_t kLongestList = 100;

// A little more than emit-jvm will take.
inline int EstimateMethodBytes(const Function& function) {
  size_t bytes = 0;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.is_load()) continue;
      bool converts = instruction.Is(Op::kArray) || instruction.Is(Op::kJava) ||
                      instruction.Is(Op::kJump);
      bytes +=
          (instruction.shape != nullptr ? 9 : 5) +
          (converts ? 5 : 2) * instruction.arguments.size() +
          (instruction.targets.size() > 2 ? 8 * instruction.targets.size() : 0);
    }
  }
  return static_cast<int>(bytes);
}

inline bool FitsMethod(const Function& function) {
  int limit =
      function.origin.Has(Derivation::kPiece) ? kLargestPiece : kLargestMethod;
  return EstimateMethodBytes(function) <= limit &&
         function.parameters().size() <= kLongestList;
}

}  // namespace dawn
