// A chain that is to become one loop, and how it is found and written.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "passes/optimize/steps/chains/replay.h"
#include "passes/optimize/steps/chains/stages.h"

namespace dawn {

// A call whose list is not to be made.
struct ChainStage {
  Std kind;
  Instruction call;
  StageParts parts;
  // The function that `map` or `filter` calls, if it is known.
  Symbol code;
  // Whether other code needs the list too, so that the call stays.
  bool is_shared = false;
  // Whether it or a stage before it is a `filter`, or reads text.
  bool skips = false;
  // One for each of its lists, which is null where that is read as it is.
  std::vector<std::unique_ptr<ChainStage>> inputs;
};

struct Chain {
  std::unique_ptr<ChainStage> last;
  CallSite site;
  // What takes the elements: a walk, or else a count if only the length is
  // wanted, or else a new list.
  std::optional<Walk> walk;
  bool counts = false;
  std::vector<BlockId> walk_blocks;
  // The results of `len` on the last stage's list.
  Vars lengths;
  bool needs_replay = false;
  // The stage and the input whose array is to hold the new list, if any.
  std::optional<std::pair<const ChainStage*, size_t>> reused;
};

// The first chain that can be fused with no change to what the program shows.
std::optional<Chain> FindChain(const FunctionView& view, Bodies& bodies,
                               Behaviors& behaviors, Replays& replays);

// The function needs cleaning up afterwards.
void WriteChain(const Chain& chain, Replays& replays, Function& function);

}  // namespace dawn
