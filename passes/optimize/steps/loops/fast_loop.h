// Writes a copy of a loop without the tests that can be made once before it.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "passes/optimize/steps/loops/loop.h"
#include "passes/optimize/steps/loops/owned_lists.h"

namespace dawn {

// What is known of a function before any fast loop is added to it.
struct LoopFacts {
  explicit LoopFacts(const Function& function);

  ControlFlow flow;
  std::vector<const Instruction*> definitions;
  std::vector<bool> is_cold;
  std::vector<bool> is_unsafe;
};

struct FastLoop {
  // Takes the header's arguments, and goes to the copy or else to the header.
  BlockId entry = kNoBlock;
  // Whether it ever goes to the header.
  bool has_tests = false;
  // The tests that a turn no longer makes, and roughly what a turn still costs.
  int tests_saved = 0;
  int cost = 0;
  // The copy is right only if this is what was supposed.
  Suppositions found;
  // A list of those whose row might be taken out, and the index of that row.
  std::optional<std::pair<int, Var>> nested;
};

// Adds blocks and variables to the function, which nothing reaches yet. The
// loop must have no loop inside, and no TRY. `exits` are copied with it.
FastLoop WriteFastLoop(Function& function, const LoopFacts& facts,
                       const Loop& loop, std::span<const BlockId> exits,
                       const Suppositions& supposed);

}  // namespace dawn
