#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/summary.h"
#include "passes/lib/core/call_graph.h"
#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/vacate.h"

namespace dawn {
namespace {

// How many instructions a search reads, which keeps the step linear.
constexpr int kMaxSteps = 1000;

bool IsOnReference(const Instruction& instruction, Primitive primitive) {
  return instruction.Is(primitive) && instruction.layouts[0] == Layout::kRef;
}

// Whether it may read a cell that holds a reference, or let other code do so.
bool LooksAtCells(const Instruction& instruction) {
  return IsOnReference(instruction, Primitive::kCellGet) ||
         instruction.Is(Primitive::kSuspend) ||
         instruction.Is(Primitive::kDelimit) || instruction.Is(Op::kCallCode) ||
         instruction.Is(Op::kJava);
}

std::vector<bool> FindOnlookers(const CoreModule& program) {
  CallGraph graph(program);
  std::vector<int> looking;
  for (int i = 0; i < program.functions().size(); ++i) {
    for (const Block& block : program.functions()[i].blocks) {
      if (std::any_of(block.instructions.begin(), block.instructions.end(),
                      LooksAtCells))
        looking.push_back(i);
    }
  }
  return Reached(graph.callers, std::move(looking));
}

// Under a guard a failure would leave the empty cell to be seen.
void Vacate(Function& function, Var cell, BlockId block, size_t index,
            bool may_fail) {
  CoreBuilder build(function);
  BlockId vacate = function.NewBlock();
  BlockId rest = function.NewBlock();
  std::vector<Instruction>& before = function.blocks[block].instructions;
  build.set_line(before[index - 1].line);
  function.blocks[rest].instructions.assign(
      before.begin() + static_cast<int>(index), before.end());
  before.resize(index);
  build.MoveTo(block);
  if (may_fail) {
    build.Branch(build.Prim(Primitive::kIsGuarded, {}), rest, vacate);
  } else {
    build.Jump(vacate);
  }
  build.MoveTo(vacate);
  build.Prim(Primitive::kCellSet, {cell, build.Undefined(Layout::kRef)},
             {Layout::kRef});
  build.Jump(rest);
}

}  // namespace

CellVacater::CellVacater(const CoreModule& program)
    : program_(program), looks_(FindOnlookers(program)) {}

bool CellVacater::Run(Function& function) const {
  bool changed = false;
  // The rest of a block that is cut moves to a new one, and so is still to
  // come.
  for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
    Vars cells;
    for (size_t i = 0; i < function.blocks[id].instructions.size(); ++i) {
      const Instruction& instruction = function.blocks[id].instructions[i];
      if (IsOnReference(instruction, Primitive::kCellGet))
        cells.push_back(instruction.arguments[0]);
      if (!Looks(instruction) || IsTerminator(instruction.op)) continue;
      // Past here nothing may look at a cell that is to be emptied.
      for (Var cell : cells) {
        std::optional<Replacement> replacement =
            FindUnseenReplacement(function, cell, id, i + 1);
        if (!replacement) continue;
        Vacate(function, cell, id, i + 1, replacement->may_fail);
        changed = true;
        break;
      }
    }
  }
  return changed;
}

bool CellVacater::Looks(const Instruction& instruction) const {
  return LooksAtCells(instruction) || instruction.Is(Op::kTry) ||
         (instruction.Is(Op::kCall) &&
          looks_[program_.IndexOf(instruction.function)]);
}

bool CellVacater::MayFail(const Instruction& instruction) const {
  return instruction.Is(Op::kCall)
             ? !program_.Find(instruction.function)->attributes.cannot_fail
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
      if (instruction.Is(Primitive::kCellSet) &&
          instruction.arguments[0] == cell) {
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
