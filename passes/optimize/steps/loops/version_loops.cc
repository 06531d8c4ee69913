// Loop versioning: chooses the loops, and puts each fast copy in its place.
#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/loops/close_loop.h"
#include "passes/optimize/steps/loops/fast_loop.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

// In instructions: the largest loop to copy, and the most that a turn may cost
// for each test that it saves.
constexpr int kLargestLoop = 800;
constexpr int kCostPerTest = 12;
// Each loop has its function analysed again. This bounds their number times its
// size, which keeps the step linear.
constexpr int kWorkPerFunction = 100000;

bool CanBeCopied(const Function& function, const LoopFacts& facts,
                 const Loop& loop) {
  size_t size = 0;
  for (BlockId id : loop.blocks()) {
    const Block& block = function.blocks[id];
    size += block.instructions.size();
    if (size > kLargestLoop || block.terminator().Is(Op::kTry) ||
        (id != loop.header() && IsLoopHeader(facts.flow, id)))
      return false;
  }
  return std::ranges::all_of(
      facts.flow.predecessors(loop.header()), [&](BlockId from) {
        return function.blocks[from].terminator().Is(Op::kJump);
      });
}

// Writes the copy and takes it out again, supposing less each time, until the
// copy bears that out.
FastLoop TryUntilRight(Function& function, const LoopFacts& facts,
                       const Loop& loop, std::span<const BlockId> exits,
                       Suppositions supposed) {
  size_t blocks = function.blocks.size();
  size_t variables = function.variables.size();
  while (true) {
    FastLoop fast = WriteFastLoop(function, facts, loop, exits, supposed);
    function.blocks.resize(blocks);
    function.variables.resize(variables);
    if (fast.found == supposed) return fast;
    supposed = fast.found;
  }
}

// At first every reference that goes around the loop is supposed to be a flat
// and unshared list.
FastLoop Rehearse(Function& function, const LoopFacts& facts, const Loop& loop,
                  std::span<const BlockId> exits) {
  Suppositions all;
  const Vars& parameters = function.blocks[loop.header()].parameters;
  for (int i = 0; i < parameters.size(); ++i) {
    Var parameter = parameters[i];
    if (function.variables[parameter] == Layout::kRef &&
        !facts.is_unsafe[parameter])
      all[i] = {};
  }
  FastLoop plain = TryUntilRight(function, facts, loop, exits, all);
  if (!plain.nested) return plain;
  auto [list, row] = *plain.nested;
  Suppositions deeper = plain.found;
  deeper[list] = {.row = row};
  FastLoop nested = TryUntilRight(function, facts, loop, exits, deeper);
  return nested.found.contains(list) ? nested : plain;
}

bool IsWorthCopying(Function& function, const LoopFacts& facts,
                    BlockId header) {
  if (facts.is_cold[header] || !IsLoopHeader(facts.flow, header)) return false;
  Loop loop(function, facts.flow, header);
  if (!CanBeCopied(function, facts, loop)) return false;
  FastLoop fast = Rehearse(function, facts, loop, {});
  return fast.tests_saved > 0 &&
         (!fast.has_tests || fast.cost <= kCostPerTest * fast.tests_saved);
}

void Version(Function& function, BlockId header) {
  ControlFlow flow(function);
  std::vector<BlockId> exits =
      CloseLoop(function, flow, Loop(function, flow, header));
  LoopFacts facts(function);
  // A way out is as cold as where it leads.
  for (BlockId exit : exits)
    facts.is_cold[exit] =
        facts.is_cold[exit] ||
        facts.is_cold[function.blocks[exit].terminator().targets[0]];
  Loop loop(function, facts.flow, header);
  FastLoop fast = WriteFastLoop(function, facts, loop, exits,
                                Rehearse(function, facts, loop, exits).found);
  // A slow turn leaves its lists unshared, as a rule, so it tries again.
  for (BlockId from :
       fast.found.empty() ? loop.entries() : facts.flow.predecessors(header))
    function.blocks[from].terminator().targets[0] = fast.entry;
}

}  // namespace

bool VersionLoops(Function& function) {
  std::vector<BlockId> headers;
  {
    LoopFacts facts(function);
    for (BlockId id : facts.flow.order()) {
      if (IsWorthCopying(function, facts, id)) headers.push_back(id);
    }
    // The deepest first, in case there are too many.
    if (headers.empty()) return false;
    std::vector<int> depths = facts.flow.LoopDepths();
    std::ranges::stable_sort(
        headers, [&](BlockId a, BlockId b) { return depths[a] > depths[b]; });
  }
  size_t most = std::max(kWorkPerFunction / function.InstructionCount(), 1);
  headers.resize(std::min(headers.size(), most));
  for (BlockId header : headers) Version(function, header);
  Compact(function);
  return true;
}

}  // namespace dawn
