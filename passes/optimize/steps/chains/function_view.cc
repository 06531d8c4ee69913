#include "passes/optimize/steps/chains/function_view.h"

#include <algorithm>
#include <utility>

#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {

FunctionView::FunctionView(const StdCalls& calls, const Function& function)
    : calls_(calls),
      function_(function),
      flow_(function),
      definitions_(FindDefinitions(function)),
      places_(function.variables.size()),
      uses_(function.variables.size()) {
  for (BlockId id : flow_.order()) {
    const Block& block = function.blocks[id];
    for (int i = 0; i < block.parameters.size(); ++i)
      places_[block.parameters[i]] = {id, i};
    for (int i = 0; i < block.instructions.size(); ++i) {
      const Instruction& instruction = block.instructions[i];
      if (instruction.result != kNoVar) places_[instruction.result] = {id, i};
      for (Var argument : instruction.arguments)
        uses_[argument].push_back({id, i});
    }
  }
  for (BlockId id : flow_.order()) {
    std::optional<Walk> walk = FindWalk(id);
    if (!walk) continue;
    walk_indexes_[id] = walk_indexes_[walk->body] =
        static_cast<int>(walks_.size());
    walks_.push_back(*std::move(walk));
  }
}

std::optional<Std> FunctionView::SourceOf(Var var) const {
  if (definitions_[var] == nullptr) return std::nullopt;
  return calls_.CalleeOf(*definitions_[var]);
}

const Walk* FunctionView::WalkAt(BlockId block) const {
  auto found = walk_indexes_.find(block);
  return found == walk_indexes_.end() ? nullptr : &walks_[found->second];
}

const Instruction& FunctionView::WorkFrom(BlockId block, int index) const {
  while (At({block, index}).is_load()) ++index;
  return At({block, index});
}

std::optional<Walk> FunctionView::FindWalk(BlockId header) const {
  // The header only asks whether it is done, and the body starts with the item.
  const Instruction& done = WorkFrom(header, 0);
  if (calls_.CalleeOf(done) != Std::kListIterDone) return std::nullopt;
  const Instruction& choice = WorkFrom(header, places_[done.result].index + 1);
  Var cursor = done.arguments[1];
  if (!choice.Is(Op::kSwitch) || choice.arguments[0] != done.result ||
      choice.numbers.size() != 1 || uses_[done.result].size() != 1 ||
      definitions_[cursor] != nullptr || places_[cursor].block != header ||
      places_[done.arguments[0]].block == header)
    return std::nullopt;
  int when_done = choice.numbers[0] == 0 ? 1 : 0;
  BlockId body = choice.targets[1 - when_done];
  const Instruction& get = WorkFrom(body, 0);
  if (calls_.CalleeOf(get) != Std::kListIterGet ||
      get.arguments != done.arguments || flow_.predecessors(body).size() != 1)
    return std::nullopt;
  Walk walk{.list = done.arguments[0],
            .entry = kNoBlock,
            .header = header,
            .body = body,
            .exit = choice.targets[when_done],
            .cursor = places_[cursor].index,
            .item = get.result};
  if (!FindSteps(walk) || uses_[cursor].size() != 2 + walk.nexts.size())
    return std::nullopt;
  return walk;
}

// One jump brings a new cursor, and every other the next one.
bool FunctionView::FindSteps(Walk& walk) const {
  Var cursor = function_.blocks[walk.header].parameters[walk.cursor];
  for (BlockId from : flow_.predecessors(walk.header)) {
    const Instruction& jump = function_.blocks[from].terminator();
    if (!jump.Is(Op::kJump)) return false;
    Var given = jump.arguments[walk.cursor];
    const Instruction* step = definitions_[given];
    if (step == nullptr || uses_[given].size() != 1) return false;
    if (SourceOf(given) == Std::kListIterStart && walk.entry == kNoBlock &&
        step->arguments[0] == walk.list &&
        !flow_.Dominates(walk.header, from)) {
      walk.entry = from;
      walk.start = given;
    } else if (SourceOf(given) == Std::kListIterNext &&
               step->arguments == Vars{walk.list, cursor} &&
               flow_.Dominates(walk.body, from)) {
      walk.nexts.push_back(given);
    } else {
      return false;
    }
  }
  return walk.entry != kNoBlock && !walk.nexts.empty();
}

bool IsDoomed(const Function& function, BlockId block) {
  const Instruction* last = &function.blocks[block].terminator();
  if (last->Is(Op::kJump))
    last = &function.blocks[last->targets[0]].terminator();
  return last->Is(Op::kUnreachable) || last->Is(Op::kRaise);
}

void Normalize(Function& function) {
  do {
    Compact(function);
    CleanUp(function);
  } while (Propagate(function));
}

}  // namespace dawn
