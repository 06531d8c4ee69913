#include "passes/emit-x64/live_ranges.h"

#include <algorithm>
#include <utility>

namespace dawn {
namespace {

// Blocks that the searches may visit, for each position. Past that a variable
// that leaves its block is taken to live everywhere, which keeps the cost
// linear for thousands of variables across thousands of blocks.
constexpr int64_t kVisitsForPosition = 32;

struct Point {
  BlockId block = kNoBlock;
  int position = 0;
};

class RangeFinder {
 public:
  RangeFinder(const Function& function, const ControlFlow& flow,
              const LiveRanges& line)
      : function_(function),
        flow_(flow),
        line_(line),
        visits_left_(kVisitsForPosition * line.end),
        ends_(function.blocks.size()) {}

  // Walks back from each use to the definition, which dominates them.
  Ranges Find(Point definition, std::span<const Point> uses) {
    bool leaves_block = std::ranges::any_of(
        uses, [&](Point use) { return use.block != definition.block; });
    if (!leaves_block) return {{definition.position, uses.back().position + 1}};
    if (visits_left_ < 0) return {{0, line_.end}};
    reached_.clear();
    for (Point use : uses) Reach(use.block, use.position + 1);
    for (size_t i = 0; i < reached_.size(); ++i) {
      if (reached_[i] == definition.block) continue;
      for (BlockId from : flow_.predecessors(reached_[i]))
        Reach(from, line_.PositionOf(
                        from, function_.blocks[from].instructions.size()));
    }

    std::ranges::sort(reached_, {},
                      [&](BlockId id) { return line_.block_starts[id]; });
    Ranges ranges;
    for (BlockId id : reached_) {
      int begin =
          id == definition.block ? definition.position : line_.block_starts[id];
      if (ranges.empty() || ranges.back().end != begin)
        ranges.push_back({begin, 0});
      ranges.back().end = std::exchange(ends_[id], 0);
    }
    return ranges;
  }

 private:
  void Reach(BlockId block, int end) {
    --visits_left_;
    if (ends_[block] == 0) reached_.push_back(block);
    ends_[block] = std::max(ends_[block], end);
  }

  const Function& function_;
  const ControlFlow& flow_;
  const LiveRanges& line_;
  int64_t visits_left_;
  // How far into each block the variable lives, or 0.
  std::vector<int> ends_;
  std::vector<BlockId> reached_;
};

}  // namespace

LiveRanges::LiveRanges(const Function& function, const ControlFlow& flow,
                       const BlockLayout& layout,
                       const std::vector<bool>& is_held)
    : block_starts(function.blocks.size()),
      ranges(function.variables.size()),
      weights(function.variables.size()) {
  std::vector<Point> definitions(function.variables.size());
  std::vector<absl::InlinedVector<Point, 2>> uses(function.variables.size());
  for (BlockId id : layout.order) {
    const Block& block = function.blocks[id];
    auto define = [&](Var var, int position) {
      definitions[var] = {id, position};
      weights[var] += layout.frequencies[id];
    };
    block_starts[id] = end;
    for (Var parameter : block.parameters) define(parameter, end);
    for (const Instruction& instruction : block.instructions) {
      end += 2;
      for (Var argument : instruction.arguments) {
        if (!is_held[argument]) continue;
        uses[argument].push_back({id, end});
        weights[argument] += layout.frequencies[id];
      }
      // A call writes all the parts of its row.
      if (instruction.result != kNoVar)
        define(instruction.result,
               instruction.Is(Op::kPart)
                   ? definitions[instruction.arguments[0]].position
                   : end + 1);
    }
    end += 2;
  }
  RangeFinder finder(function, flow, *this);
  for (size_t var = 0; var < uses.size(); ++var) {
    if (!uses[var].empty())
      ranges[var] = finder.Find(definitions[var], uses[var]);
  }
}

}  // namespace dawn
