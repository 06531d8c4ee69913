// Shares a very long function out among several C functions. A C compiler's
// time grows with the square of one function's labels and variables, even when
// it does not optimise.
#pragma once

#include <vector>

#include "ir-schema/core/core.h"

namespace dawn {

struct Pieces {
  // A place is a piece's number, followed by this many bits for its block.
  static constexpr int kBlockBits = 12;

  struct Piece {
    std::vector<BlockId> blocks;
    // Its blocks that other pieces go to, and theirs that it goes to.
    std::vector<BlockId> entries;
    std::vector<BlockId> exits;
  };

  explicit Pieces(const Function& function);

  std::vector<Piece> all;
  // Of each block. The entry's is 0.
  std::vector<int> places;
  // For each variable, whether it must outlast a piece's call.
  std::vector<bool> is_shared;
};

}  // namespace dawn
