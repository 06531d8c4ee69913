#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/summary.h"
#include "passes/lib/core/call_graph.h"
#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/vacate.h"

namespace dawn {
namespace {

using Cell = CellVacater::Cell;

// How many instructions a search reads, which keeps the step linear.
constexpr int kMaxSteps = 1000;
constexpr size_t kMaxRiskyBlocks = 64;

bool IsOnObject(const Instruction& instruction, Primitive primitive) {
  return instruction.Is(primitive) && IsObject(instruction.layouts[0]);
}

bool Sets(const Instruction& instruction, Var cell) {
  return instruction.Is(Primitive::kCellSet) &&
         instruction.arguments[0] == cell;
}

// Whether it may read a cell that holds an object, or let other code do so.
bool LooksAtCells(const Instruction& instruction) {
  return IsOnObject(instruction, Primitive::kCellGet) ||
         instruction.Is(Primitive::kSuspend) ||
         instruction.Is(Primitive::kDelimit) || instruction.Is(Op::kCallCode) ||
         instruction.Is(Op::kJava);
}

// The functions that have such an instruction, or call one that has.
std::vector<bool> FindDoing(const CoreModule& program, const CallGraph& graph,
                            bool (*does)(const Instruction&)) {
  std::vector<int> doing;
  for (int i = 0; i < program.functions().size(); ++i) {
    for (const Block& block : program.functions()[i].blocks) {
      if (std::ranges::any_of(block.instructions, does)) doing.push_back(i);
    }
  }
  return Reached(graph.callers, std::move(doing));
}

// Moves the rest of the block to a new one, and gives that.
BlockId Vacate(Function& function, Cell cell, BlockId block, size_t index,
               bool unless_guarded) {
  CoreBuilder build(function);
  BlockId vacate = function.NewBlock();
  BlockId rest = function.NewBlock();
  std::vector<Instruction>& before = function.blocks[block].instructions;
  build.set_line(before[index].line);
  function.blocks[rest].instructions.assign(
      before.begin() + static_cast<int>(index), before.end());
  before.resize(index);
  build.MoveTo(block);
  if (unless_guarded) {
    build.Branch(build.Prim(Primitive::kIsGuarded, {}), rest, vacate);
  } else {
    build.Jump(vacate);
  }
  build.MoveTo(vacate);
  build.Prim(Primitive::kCellSet, {cell.var, build.Undefined(cell.held)},
             {cell.held});
  build.Jump(rest);
  return rest;
}

}  // namespace

CellVacater::CellVacater(const CoreModule& program) : program_(program) {
  // Fewer functions may fail now than `link` found, as calls have become direct
  // and tests have been folded.
  CallGraph graph(program);
  looks_ = FindDoing(program, graph, LooksAtCells);
  may_fail_ = FindDoing(program, graph, MayFailItself);
  is_failure_seen_ = FindSeenFailures(graph);
}

// The search goes down from each guard after which a cell may be read. It has
// one node more than there are functions, for any call of a function value.
std::vector<bool> CellVacater::FindSeenFailures(const CallGraph& graph) const {
  std::vector<std::vector<int>> callees = graph.callees;
  auto values = static_cast<int>(callees.size());
  callees.emplace_back();
  std::vector<int> guarded;
  for (int i = 0; i < values; ++i) {
    const Function& function = program_.functions()[i];
    if (graph.is_value[i]) callees[values].push_back(i);
    if (function.attributes.parts_guard) guarded.push_back(values);
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (instruction.Is(Op::kCallCode) ||
            instruction.Is(Primitive::kDelimit))
          callees[i].push_back(values);
        // Java may catch the failure of a callback, and call back again.
        if (instruction.Is(Op::kJava)) guarded.push_back(values);
        if (instruction.Is(Op::kTry) &&
            !OnlyFails(function, instruction.targets[1]))
          guarded.push_back(program_.IndexOf(instruction.function));
      }
    }
  }
  return Reached(callees, std::move(guarded));
}

// Whether every path from the block fails in turn, and looks at no cell first.
bool CellVacater::OnlyFails(const Function& function, BlockId block) const {
  std::vector<BlockId> pending = {block};
  absl::flat_hash_set<BlockId> seen = {block};
  for (int steps = 0; !pending.empty();) {
    const Block& next = function.blocks[pending.back()];
    pending.pop_back();
    for (const Instruction& instruction : next.instructions) {
      if (++steps > kMaxSteps || Looks(instruction) ||
          instruction.Is(Op::kReturn))
        return false;
    }
    for (BlockId target : next.terminator().targets) {
      if (seen.insert(target).second) pending.push_back(target);
    }
  }
  return true;
}

bool CellVacater::Run(Function& function) const {
  bool changed = false;
  // The rest of a block that is cut moves to a new one, and so is still to
  // come.
  for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
    std::vector<Cell> cells;
    for (size_t i = 0; i < function.blocks[id].instructions.size(); ++i) {
      const Instruction& instruction = function.blocks[id].instructions[i];
      if (IsOnObject(instruction, Primitive::kCellGet))
        cells.push_back({instruction.arguments[0], instruction.layouts[0]});
      if (!Looks(instruction) || IsTerminator(instruction.op)) continue;
      // Past here nothing may look at a cell that is to be emptied.
      for (Cell cell : cells) {
        std::optional<Replacement> replacement =
            FindUnseenReplacement(function, cell.var, id, i + 1);
        if (!replacement) continue;
        // A failure that is caught would leave the empty cell to be seen.
        bool is_risky = replacement->may_fail &&
                        is_failure_seen_[program_.IndexOf(function.name)];
        BlockId rest = Vacate(function, cell, id, i + 1, is_risky);
        if (is_risky) VacatePastFailures(function, cell, rest);
        changed = true;
        break;
      }
    }
  }
  return changed;
}

// On each path from the block to the `cell_set`, empties the cell as soon as
// nothing can fail any more. An update comes after its checks, as a rule.
void CellVacater::VacatePastFailures(Function& function, Cell cell,
                                     BlockId block) const {
  std::vector<BlockId> pending = {block};
  absl::flat_hash_set<BlockId> seen = {block};
  while (!pending.empty() && seen.size() <= kMaxRiskyBlocks) {
    BlockId id = pending.back();
    pending.pop_back();
    const std::vector<Instruction>& instructions =
        function.blocks[id].instructions;
    size_t safe_from = 0;
    size_t end = 0;
    for (; end < instructions.size() && !Sets(instructions[end], cell.var);
         ++end) {
      if (MayFail(instructions[end])) safe_from = end + 1;
    }
    std::optional<Replacement> replacement =
        FindUnseenReplacement(function, cell.var, id, safe_from);
    if (!replacement) continue;
    if (!replacement->may_fail) {
      Vacate(function, cell, id, safe_from, /*unless_guarded=*/false);
      continue;
    }
    for (BlockId target : instructions.back().targets) {
      if (seen.insert(target).second) pending.push_back(target);
    }
  }
}

bool CellVacater::Looks(const Instruction& instruction) const {
  return LooksAtCells(instruction) || instruction.Is(Op::kTry) ||
         (instruction.Is(Op::kCall) &&
          looks_[program_.IndexOf(instruction.function)]);
}

bool CellVacater::MayFail(const Instruction& instruction) const {
  return instruction.Is(Op::kCall)
             ? may_fail_[program_.IndexOf(instruction.function)]
             : MayFailItself(instruction);
}

// There is one if each path from the place sets the cell or fails, and some do
// work first.
std::optional<CellVacater::Replacement> CellVacater::FindUnseenReplacement(
    const Function& function, Var cell, BlockId block, size_t index) const {
  std::vector<std::pair<BlockId, size_t>> pending = {{block, index}};
  absl::flat_hash_set<BlockId> seen;
  bool may_update = false;
  bool is_set = false;
  Replacement replacement;
  for (int steps = 0; !pending.empty();) {
    auto [id, from] = pending.back();
    pending.pop_back();
    for (const Instruction& instruction :
         std::span(function.blocks[id].instructions).subspan(from)) {
      if (Sets(instruction, cell)) {
        is_set = true;
        break;
      }
      if (++steps > kMaxSteps || Looks(instruction) ||
          instruction.Is(Op::kReturn) || instruction.result == cell)
        return std::nullopt;
      replacement.may_fail |= MayFail(instruction);
      may_update = may_update || instruction.Is(Op::kCall) ||
                   instruction.Is(Op::kPrimitive);
      for (BlockId target : instruction.targets) {
        const Vars& parameters = function.blocks[target].parameters;
        if (std::find(parameters.begin(), parameters.end(), cell) !=
            parameters.end())
          return std::nullopt;
        if (seen.insert(target).second) pending.emplace_back(target, 0);
      }
    }
  }
  return is_set && may_update ? std::optional(replacement) : std::nullopt;
}

}  // namespace dawn
