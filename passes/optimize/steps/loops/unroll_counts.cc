// Writes out each turn of a short loop whose count is known, such as
// `for i in 0..4` or `for child in 2 * i + 1..2 * i + 3`. Its counter then
// folds, and the loop around it becomes innermost, so it can be versioned.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/loops/close_loop.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

constexpr int64_t kMostTurns = 8;
// In instructions, for all the turns together.
constexpr int kLargestUnrolled = 160;
// Each loop has its function analysed again. This bounds their number times its
// size, which keeps the step linear.
constexpr int kWorkPerFunction = 100000;

using Definitions = std::vector<const Instruction*>;

// A variable, or none, plus a constant.
std::pair<Var, int64_t> AsSum(Var var, const Definitions& definitions) {
  auto constant_of = [&](Var it) {
    return definitions[it] != nullptr ? definitions[it]->constant : nullptr;
  };
  if (Constant constant = constant_of(var)) return {kNoVar, constant->bits};
  const Instruction* sum = definitions[var];
  if (sum == nullptr) return {var, 0};
  Constant added =
      sum->arguments.size() == 2 ? constant_of(sum->arguments[1]) : nullptr;
  if (added != nullptr && sum->Is(Primitive::kIntAdd))
    return {sum->arguments[0], added->bits};
  if (added != nullptr && sum->Is(Primitive::kIntSubtract) && added->bits > 0)
    return {sum->arguments[0], -added->bits};
  return {var, 0};
}

struct Count {
  BlockId header;
  int64_t turns;
  // Of the header's targets.
  int body;
  // Otherwise the bound may have wrapped around, and then there is no turn.
  bool is_sure;
};

std::optional<Count> CountTurns(const Function& function, const Loop& loop,
                                const Definitions& definitions) {
  const Block& header = function.blocks[loop.header()];
  const Instruction& choice = header.terminator();
  if (!choice.Is(Op::kSwitch) || choice.numbers.size() != 1 ||
      loop.entries().size() != 1)
    return std::nullopt;
  const Instruction* test = definitions[choice.arguments[0]];
  int body = choice.numbers[0] == 0 ? 1 : 0;
  if (test == nullptr || !test->Is(Primitive::kIntLess) ||
      loop.Contains(choice.targets[1 - body]))
    return std::nullopt;
  auto index = static_cast<int>(
      std::ranges::find(header.parameters, test->arguments[0]) -
      header.parameters.begin());
  if (index == header.parameters.size()) return std::nullopt;
  std::optional<Stride> stride = loop.StrideOf(index, definitions);
  if (!stride || !stride->is_exact() || stride->least != 1) return std::nullopt;

  const Instruction& entry = function.blocks[loop.entries()[0]].terminator();
  auto [first_base, first] = AsSum(entry.arguments[index], definitions);
  auto [bound_base, bound] = AsSum(test->arguments[1], definitions);
  uint64_t turns = static_cast<uint64_t>(bound) - static_cast<uint64_t>(first);
  if (first_base != bound_base || turns == 0 || turns > kMostTurns)
    return std::nullopt;
  return Count{loop.header(), static_cast<int64_t>(turns), body,
               first_base == kNoVar && first < bound};
}

// A call would cost more than the test that is saved.
bool IsSmall(const Function& function, const ControlFlow& flow,
             const std::vector<bool>& is_cold, const Loop& loop,
             int64_t turns) {
  int size = 0;
  for (BlockId id : loop.blocks()) {
    if (id != loop.header() && IsLoopHeader(flow, id)) return false;
    for (const Instruction& it : function.blocks[id].instructions) {
      if (it.Is(Op::kTry) ||
          (!is_cold[id] && (it.Is(Op::kCall) || it.Is(Op::kCallCode))))
        return false;
      if (!it.is_load() && !it.Is(Op::kJump)) ++size;
    }
  }
  return size * turns <= kLargestUnrolled;
}

// Gives the copy of the first block, which is the header. The copy goes on to
// `next` where the original goes to the header.
BlockId CopyTurn(Function& function, const std::vector<BlockId>& region,
                 BlockId next) {
  absl::flat_hash_map<BlockId, BlockId> blocks;
  for (BlockId id : region) blocks[id] = function.NewBlock();
  BlockId first = std::exchange(blocks[region[0]], next);
  absl::flat_hash_map<Var, Var> copies;
  auto define = [&](Var& var) {
    Var copy = copies[var] = function.NewVar(function.variables[var]);
    var = copy;
  };
  for (BlockId id : region) {
    Block& copy = function.blocks[id == region[0] ? first : blocks[id]];
    copy = function.blocks[id];
    for (Var& parameter : copy.parameters) define(parameter);
    for (Instruction& instruction : copy.instructions) {
      for (Var& argument : instruction.arguments) {
        if (copies.contains(argument)) argument = copies[argument];
      }
      if (instruction.result != kNoVar) define(instruction.result);
      for (BlockId& target : instruction.targets) {
        if (blocks.contains(target)) target = blocks[target];
      }
    }
  }
  return first;
}

void Unroll(Function& function, const Count& count) {
  ControlFlow flow(function);
  Loop loop(function, flow, count.header);
  std::vector<BlockId> region = loop.blocks();
  for (BlockId exit : CloseLoop(function, flow, loop)) region.push_back(exit);
  auto decide = [&](BlockId header, int target) {
    Instruction& choice = function.blocks[header].terminator();
    choice = {.op = Op::kJump,
              .targets = {choice.targets[target]},
              .line = choice.line};
  };
  // Last turn first. After it comes the original header, which only leaves.
  BlockId next = count.header;
  for (int64_t turn = count.turns - 1; turn >= 0; --turn) {
    next = CopyTurn(function, region, next);
    if (turn > 0 || count.is_sure) decide(next, count.body);
  }
  decide(count.header, 1 - count.body);
  function.blocks[loop.entries()[0]].terminator().targets[0] = next;
}

}  // namespace

bool UnrollCounts(Function& function) {
  std::vector<Count> counts;
  ControlFlow flow(function);
  Definitions definitions = FindDefinitions(function);
  std::vector<bool> is_cold = FindColdBlocks(function, flow);
  size_t most = kWorkPerFunction / function.InstructionCount();
  for (BlockId id : flow.order()) {
    if (is_cold[id] || !IsLoopHeader(flow, id) || counts.size() == most)
      continue;
    Loop loop(function, flow, id);
    std::optional<Count> count = CountTurns(function, loop, definitions);
    if (count && IsSmall(function, flow, is_cold, loop, count->turns))
      counts.push_back(*count);
  }
  if (counts.empty()) return false;
  for (const Count& count : counts) Unroll(function, count);
  Compact(function);
  return true;
}

}  // namespace dawn
