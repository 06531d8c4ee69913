#include "passes/lib/c/pieces.h"

#include <algorithm>
#include <cstddef>

#include "ir-schema/core/control_flow.h"

namespace dawn {
namespace {

// In instructions. A longer block is a piece by itself.
constexpr size_t kPieceSize = 1000;
static_assert(kPieceSize < 1 << Pieces::kBlockBits);

void SortUniquely(std::vector<BlockId>& blocks) {
  std::ranges::sort(blocks);
  blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
}

}  // namespace

Pieces::Pieces(const Function& function)
    : places(function.blocks.size()), is_shared(function.variables.size()) {
  std::vector<BlockId> order = BlockOrder(function);
  std::vector<BlockId> defined_in(function.variables.size(), kNoBlock);
  size_t size = kPieceSize;
  for (BlockId id : order) {
    // Fill each piece with blocks, in order.
    const Block& block = function.blocks[id];
    if (size + block.instructions.size() > kPieceSize) {
      all.emplace_back();
      size = 0;
    }
    size += block.instructions.size();
    places[id] = static_cast<int>(((all.size() - 1) << kBlockBits) +
                                  all.back().blocks.size());
    all.back().blocks.push_back(id);
    // A path may leave a piece between any two blocks.
    for (Var parameter : block.parameters) is_shared[parameter] = true;
    for (const Instruction& instruction : block.instructions) {
      for (Var argument : instruction.arguments) {
        if (defined_in[argument] != id) is_shared[argument] = true;
      }
      if (instruction.result != kNoVar) defined_in[instruction.result] = id;
    }
  }
  all[0].entries.push_back(kEntryBlock);
  for (BlockId id : order) {
    for (BlockId target : function.blocks[id].terminator().targets) {
      int from = places[id] >> kBlockBits;
      int to = places[target] >> kBlockBits;
      if (from == to) continue;
      all[from].exits.push_back(target);
      all[to].entries.push_back(target);
    }
  }
  for (Piece& piece : all) {
    SortUniquely(piece.entries);
    SortUniquely(piece.exits);
  }
}

}  // namespace dawn
