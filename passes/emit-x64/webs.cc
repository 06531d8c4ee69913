#include "passes/emit-x64/webs.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "passes/emit-x64/operations.h"

namespace dawn {
namespace {

// Ranges that the joins may compare, for each position.
constexpr int64_t kStepsForPosition = 256;

}  // namespace

Webs::Webs(const Function& function, const BlockLayout& layout,
           LiveRanges& line)
    : line_(line),
      parents_(function.variables.size()),
      wishes_(function.variables.size()),
      steps_left_(kStepsForPosition * line.end) {
  std::iota(parents_.begin(), parents_.end(), Var());
  // The most frequent jumps have the first choice.
  std::vector<BlockId> blocks = layout.order;
  std::ranges::stable_sort(blocks, std::greater(),
                           [&](BlockId id) { return layout.frequencies[id]; });
  std::vector<std::pair<Var, Wish>> apart;
  for (BlockId id : blocks) {
    const Instruction& jump = function.blocks[id].terminator();
    for (size_t i = 0; jump.Is(Op::kJump) && i < jump.arguments.size(); ++i) {
      Var parameter = function.blocks[jump.targets[0]].parameters[i];
      if (!Join(Of(parameter), Of(jump.arguments[i])))
        apart.push_back({parameter,
                         {.partner = jump.arguments[i],
                          .frequency = layout.frequencies[id]}});
    }
  }
  for (const auto& [var, wish] : apart) Pair(var, wish.partner, wish.frequency);
  Passer parameters = Passer::ForDawn();
  for (Var var : function.parameters())
    Want(var, parameters.Next(function.variables[var]), 1);
  for (BlockId id : blocks)
    NoteWishes(function, function.blocks[id], layout.frequencies[id]);
}

Var Webs::Of(Var var) {
  while (parents_[var] != var) var = parents_[var] = parents_[parents_[var]];
  return var;
}

// Fails if the two are ever live at once.
bool Webs::Join(Var a, Var b) {
  Ranges& left = line_.ranges[a];
  Ranges& right = line_.ranges[b];
  if (a == b || left.empty() || right.empty()) return true;
  steps_left_ -= static_cast<int64_t>(left.size() + right.size());
  if (steps_left_ < 0) return false;
  Ranges both(left.size() + right.size());
  std::ranges::merge(left, right, both.begin(), {}, &Range::begin,
                     &Range::begin);
  if (std::ranges::adjacent_find(both, [](Range first, Range next) {
        return next.begin < first.end;
      }) != both.end())
    return false;
  // Ranges that meet within an instruction stay apart, as nothing lives across
  // it.
  left.clear();
  for (Range range : both) {
    if (left.empty() || left.back().end != range.begin || range.begin % 2 != 0)
      left.push_back(range);
    left.back().end = range.end;
  }
  right.clear();
  line_.weights[a] += line_.weights[b];
  parents_[b] = a;
  return true;
}

void Webs::Pair(Var a, Var b, float frequency) {
  a = Of(a);
  b = Of(b);
  if (a == b || line_.ranges[a].empty() || line_.ranges[b].empty()) return;
  wishes_[a].push_back({.partner = b, .frequency = frequency});
  wishes_[b].push_back({.partner = a, .frequency = frequency});
}

void Webs::Want(Var var, Place place, float frequency) {
  if (place.kind == Place::kRegister && !line_.ranges[Of(var)].empty())
    wishes_[Of(var)].push_back({.wanted = place.reg(), .frequency = frequency});
}

void Webs::NoteWishes(const Function& function, const Block& block,
                      float frequency) {
  Passer results = Passer::ForDawn();
  for (const Instruction& instruction : block.instructions) {
    Var result = instruction.result;
    if (IsCall(instruction) || instruction.Is(Op::kReturn)) {
      Passer passer = instruction.Is(Op::kReturn) ? Passer::ForDawn()
                                                  : Passer::For(instruction);
      for (Var var : PassedBy(instruction))
        Want(var, passer.Next(function.variables[var]), frequency);
      results = Passer::ForDawn();
    } else if (result != kNoVar && !instruction.arguments.empty() &&
               !instruction.Is(Op::kLoad) &&
               !instruction.Is(Op::kLoadElement) &&
               function.variables[result] ==
                   function.variables[instruction.arguments[0]]) {
      // Most instructions of the processor write over their first operand.
      Pair(result, instruction.arguments[0], frequency);
    }
    if ((instruction.Is(Op::kPart) || instruction.Is(Op::kCall) ||
         instruction.Is(Op::kCallCode)) &&
        !IsValue(function.variables[result]))
      Want(result, results.Next(function.variables[result]), frequency);
  }
}

}  // namespace dawn
