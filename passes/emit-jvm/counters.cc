#include "passes/emit-jvm/counters.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "passes/lib/core/definitions.h"

namespace dawn {
namespace {

// How far up the dominator tree a test of a counter's start is looked for.
constexpr int kMostGuards = 64;

// Whether it goes to its first target exactly when its argument is true.
bool IsBranch(const Instruction& last) {
  return last.Is(Op::kSwitch) && last.numbers.size() == 1 &&
         last.numbers[0] == 1;
}

}  // namespace

Counters::Counters(const Function& function, const ControlFlow& flow)
    : function_(function),
      flow_(flow),
      definitions_(function.variables.size()),
      defined_in_(function.variables.size()),
      indexes_in_(function.variables.size()),
      is_narrow_(function.variables.size()),
      is_index_(function.variables.size()) {
  for (BlockId id : flow.order()) {
    for (const Instruction& instruction : function.blocks[id].instructions) {
      if (TakesIndex(instruction))
        indexes_in_[instruction.arguments[1]].push_back(id);
      if (instruction.result == kNoVar) continue;
      definitions_[instruction.result] = &instruction;
      defined_in_[instruction.result] = id;
    }
  }
  for (BlockId id : flow.order()) Examine(id);
}

bool Counters::IsSmall(Var var) const {
  const Instruction* source = definitions_[var];
  if (is_narrow_[var] || source == nullptr) return is_narrow_[var];
  if (source->Is(Op::kConstant))
    return source->constant->bits >= 0 && source->constant->bits <= INT32_MAX;
  return source->Is(Primitive::kArrayLength) ||
         source->Is(Primitive::kObjectLength) ||
         source->Is(Primitive::kStringSize);
}

bool Counters::IsSmallAt(Var var, BlockId block) const {
  if (IsSmall(var)) return true;
  for (int i = 0; i < kMostGuards && block != kEntryBlock; ++i) {
    const Instruction& last =
        function_.blocks[flow_.dominator(block)].terminator();
    if (IsBranch(last) && last.targets[0] == block &&
        flow_.predecessors(block).size() == 1) {
      const Instruction* test = definitions_[last.arguments[0]];
      if (test != nullptr && test->Is(Primitive::kIntWithin) &&
          test->arguments[0] == var && IsSmall(test->arguments[1]))
        return true;
    }
    block = flow_.dominator(block);
  }
  return false;
}

bool Counters::IsStep(Var var, Var counter, BlockId body) const {
  const Instruction* sum = definitions_[var];
  if (sum == nullptr || !sum->Is(Primitive::kIntAdd) ||
      sum->arguments[0] != counter || !flow_.Dominates(body, defined_in_[var]))
    return false;
  const Instruction* step = definitions_[sum->arguments[1]];
  return step != nullptr && step->Is(Op::kConstant) &&
         step->constant->bits == 1;
}

void Counters::Examine(BlockId header) {
  // The block must end in a test that one of its parameters is below a bound.
  const Block& block = function_.blocks[header];
  const Instruction& last = block.terminator();
  if (!IsBranch(last) || flow_.predecessors(header).size() < 2 ||
      flow_.predecessors(last.targets[0]).size() != 1)
    return;
  const Instruction* test = definitions_[last.arguments[0]];
  if (test == nullptr || !test->Is(Primitive::kIntLess)) return;
  Var counter = test->arguments[0];
  size_t position =
      std::ranges::find(block.parameters, counter) - block.parameters.begin();
  if (position == block.parameters.size()) return;

  // It must start small, and grow by one after the test. Then it stays small if
  // the bound is, or if it must be a valid index before each step.
  Vars steps;
  bool is_index = true;
  bool starts_low = true;
  for (BlockId from : flow_.predecessors(header)) {
    Var given = function_.blocks[from].terminator().arguments[position];
    if (!flow_.Dominates(header, from)) {
      if (!IsSmallAt(given, from)) return;
      // No length is the largest `int`, but a constant or a counter may be.
      const Instruction* start = definitions_[given];
      starts_low &= start != nullptr && start->Is(Op::kConstant)
                        ? start->constant->bits < INT32_MAX
                        : !is_narrow_[given] || is_index_[given];
      continue;
    }
    if (!IsStep(given, counter, last.targets[0])) return;
    steps.push_back(given);
    is_index &= std::ranges::any_of(indexes_in_[counter], [&](BlockId use) {
      return flow_.Dominates(use, from);
    });
  }
  is_index &= starts_low;
  if (steps.empty() || !(is_index || IsSmall(test->arguments[1]))) return;
  is_narrow_[counter] = true;
  is_index_[counter] = is_index;
  for (Var step : steps) is_narrow_[step] = true;
}

std::vector<Layout> Counters::HeldLayouts() const {
  std::vector<Layout> layouts = function_.variables;
  for (Var var{}; var < layouts.size(); ++var) {
    if (is_narrow_[var]) layouts[var] = Layout::kByte;
  }
  return layouts;
}

}  // namespace dawn
