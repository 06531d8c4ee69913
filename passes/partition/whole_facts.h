// What every part must know of the whole program.
#pragma once

#include "passes/partition/program_graph.h"

namespace dawn {

struct WholeFacts {
  explicit WholeFacts(const ProgramGraph& graph);

  bool guards = false;
  bool suspends = false;
  // Whether a later pass has to see all of it at once.
  bool must_be_whole = false;
};

}  // namespace dawn
