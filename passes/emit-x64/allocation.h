// Gives each variable one place for all its life: a register, or a word of the
// frame. README.md has the algorithm.
#pragma once

#include <vector>

#include "passes/emit-x64/convention.h"
#include "passes/emit-x64/live_ranges.h"

namespace dawn {

// From rsp up, a frame has the arguments that calls pass on the stack, the
// variables, the registers that are saved around calls, and the pushed ones.
struct Allocation {
  // The registers that hold what is needed after the instruction there.
  RegisterSet LiveAcross(int position) const {
    return live_across[position / 2];
  }

  // For each variable. One that is unused, or is only the processor's flags,
  // is nowhere.
  std::vector<Place> places;
  // For each variable: whether it is a test on which a SWITCH follows at once.
  std::vector<bool> is_in_flags;
  // Of those that a call may clobber.
  std::vector<RegisterSet> live_across;
  // For each register that is ever saved around a call: its word.
  int save_words[kRegisterCount] = {};
  std::vector<Register> pushed;
  // Below the pushed registers. It leaves rsp aligned for a call.
  int frame_words = 0;
};

Allocation AllocateRegisters(const Function& function, const ControlFlow& flow,
                             const BlockLayout& layout);

}  // namespace dawn
