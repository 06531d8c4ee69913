// A variable owns a count exactly where it is live and none of the objects that
// it was read from is. That depends on liveness alone, which makes it the same
// on every path into a block.
#include "passes/own/own.h"

#include <algorithm>
#include <functional>

#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/lent.h"
#include "passes/lib/core/core_builder.h"
#include "passes/lib/core/liveness.h"
#include "passes/lib/core/loans.h"
#include "passes/lib/os/process_main.h"
#include "passes/own/clean_ups.h"
#include "passes/own/crowding.h"
#include "passes/own/reuse.h"

namespace dawn {
namespace {

// A RELEASE spells out a drop for each field that it does not keep.
constexpr int kMaxReleasedFields = 4;

class Counter {
 public:
  Counter(const Signatures& program, Function& function)
      : program_(program),
        is_lent_(FindLent(function)),
        function_(function),
        flow_(function),
        build_(function),
        variables_(function.variables.size()),
        live_(function, flow_, [this](Var var) { return IsTracked(var); }) {}

  void Run() {
    Survey();
    DeclareBorrowedParameters();
    for (BlockId block : flow_.order()) Rewrite(block);
    ReuseMemory(function_);
    for (BlockId block : flow_.order()) SimplifyReleases(block);
  }

 private:
  struct Variable : Loan {
    // The shape under which it was read from its parent.
    Shape read_as = nullptr;
    // Each FIELD seen so far shows the shape in the blocks that it dominates.
    std::vector<std::pair<BlockId, Shape>> shapes;
  };

  bool IsReference(Var var) const {
    return var != kNoVar && function_.variables[var] == Layout::kRef;
  }
  bool IsTracked(Var var) const { return IsReference(var) && !is_lent_[var]; }

  // The object from which every jump reads what it gives to a parameter.
  Var CommonParent(BlockId block, size_t index) const {
    Var common = kNoVar;
    for (BlockId from : flow_.predecessors(block)) {
      Var given = function_.blocks[from].terminator().arguments[index];
      Var parent = variables_[given].parent;
      if (parent == kNoVar || (common != kNoVar && parent != common) ||
          flow_.Dominates(block, from))
        return kNoVar;
      common = parent;
    }
    return common;
  }

  bool Consumes(const Instruction& instruction, size_t argument) const {
    if (instruction.Is(Op::kJump)) {
      BlockId target = instruction.targets[0];
      Var var = function_.blocks[target].parameters[argument];
      if (is_lent_[var]) return false;
      while ((var = variables_[var].parent) != kNoVar) {
        if (std::binary_search(live_.in[target].begin(), live_.in[target].end(),
                               var))
          return false;
      }
    }
    return dawn::Consumes(instruction, argument, program_);
  }

  void Survey() {
    for (BlockId id : flow_.order()) {
      const Vars& parameters = function_.blocks[id].parameters;
      for (size_t i = 0; i < parameters.size(); ++i) {
        Var parent = IsTracked(parameters[i]) ? CommonParent(id, i) : kNoVar;
        if (parent != kNoVar) variables_.Lend(parent, parameters[i], -1);
      }
      for (const Instruction& instruction : function_.blocks[id].instructions) {
        if (!IsTracked(instruction.result)) continue;
        variables_[instruction.result].read_as = instruction.shape;
        if (Var parent = ParentOf(instruction, function_); parent != kNoVar)
          variables_.Lend(
              parent, instruction.result,
              instruction.Is(Op::kField) ? instruction.field() : -1);
      }
    }
  }

  // Every jump to a block gives counts to the same parameters.
  void DeclareBorrowedParameters() {
    for (BlockId id : flow_.order()) {
      const Vars& parameters = function_.blocks[id].parameters;
      for (size_t i = 0; id != kEntryBlock && i < parameters.size(); ++i) {
        const Instruction& jump =
            function_.blocks[flow_.predecessors(id)[0]].terminator();
        if (IsReference(parameters[i]) && !Consumes(jump, i))
          function_.borrowed_in_blocks.push_back(parameters[i]);
      }
    }
    std::ranges::sort(function_.borrowed_in_blocks);
  }

  void Emit(Op op, Var var) { build_.Add({.op = op, .arguments = {var}}); }

  Shape KnownShape(Var var) const {
    for (const auto& [block, shape] : variables_[var].shapes) {
      if (flow_.Dominates(block, build_.block())) return shape;
    }
    return nullptr;
  }

  // Gives up the count of a variable that is no longer live.
  void Release(Var var) {
    variables_[var].is_owned = false;
    Instruction release{
        .op = Op::kRelease, .arguments = {var}, .shape = KnownShape(var)};
    if (release.shape == nullptr) {
      variables_.AdoptChildren(var, dup_);
      return Emit(Op::kDrop, var);
    }
    // Until `SimplifyReleases`, the kept fields follow the object as arguments.
    for (Var child : variables_[var].children) {
      if (!variables_.IsNeeded(child)) continue;
      int field = variables_[child].field;
      // Only code that cannot run reads an object as another shape.
      if (field < 0 ||
          !Interchangeable(variables_[child].read_as, release.shape) ||
          std::find(release.numbers.begin(), release.numbers.end(), field) !=
              release.numbers.end()) {
        variables_.Adopt(child, dup_);
      } else {
        release.numbers.push_back(field);
        release.arguments.push_back(child);
      }
    }
    Vars kept(release.arguments.begin() + 1, release.arguments.end());
    build_.Add(std::move(release));
    for (Var child : kept) {
      variables_[child].is_owned = true;
      if (!variables_[child].is_live) Release(child);
    }
  }

  // Ends the life of those of `vars` that have no use left.
  void Retire(const Vars& vars) {
    Vars dying;
    for (Var var : vars) {
      if (!IsTracked(var) || variables_[var].uses_left > 0 ||
          !variables_[var].is_live)
        continue;
      variables_[var].is_live = false;
      if (variables_[var].is_owned) dying.push_back(var);
    }
    for (Var var : dying) Release(var);
  }

  void Rewrite(BlockId id) {
    std::vector<Instruction> instructions = build_.Reopen(id);
    if (instructions.back().Is(Op::kUnreachable))
      return RewriteLastBlock(instructions);

    // What dies on the edge from a SWITCH is still alive as the block starts.
    const BlockIds& predecessors = flow_.predecessors(id);
    Vars incoming =
        predecessors.size() == 1 ? live_.out[predecessors[0]] : live_.in[id];
    for (Var parameter : function_.blocks[id].parameters) {
      if (IsTracked(parameter)) incoming.push_back(parameter);
    }
    variables_.Enter(incoming);
    for (Var var : live_.out[id]) ++variables_[var].uses_left;
    for (const Instruction& instruction : instructions) {
      for (Var argument : instruction.arguments)
        ++variables_[argument].uses_left;
    }
    build_.set_line(instructions[0].line);
    Retire(incoming);
    Vars used;
    for (size_t i = 0; i < instructions.size(); ++i) {
      RewriteInstruction(std::move(instructions[i]), used);
      // Nothing may come between a call and the parts of its result.
      if (i + 1 == instructions.size() || !instructions[i + 1].Is(Op::kPart))
        Retire(std::exchange(used, {}));
    }
    variables_.Leave(live_.out[id]);
  }

  // The program ends in this block, so nothing need be freed.
  void RewriteLastBlock(std::vector<Instruction>& instructions) {
    for (Instruction& instruction : instructions) {
      for (size_t i = 0; i < instruction.arguments.size(); ++i) {
        if (IsReference(instruction.arguments[i]) &&
            dawn::Consumes(instruction, i, program_))
          Emit(Op::kDup, instruction.arguments[i]);
      }
      build_.Add(std::move(instruction));
    }
  }

  // Adds the variables that may die after it to `used`.
  void RewriteInstruction(Instruction instruction, Vars& used) {
    build_.set_line(instruction.line);
    Vars arguments = instruction.arguments;
    Vars consumed;
    // Borrowed arguments keep a use until the instruction is over.
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (!IsReference(arguments[i]) || !Consumes(instruction, i)) continue;
      consumed.push_back(std::exchange(arguments[i], kNoVar));
      --variables_[consumed.back()].uses_left;
    }
    Vars moved;
    for (Var var : consumed) {
      if (variables_.Move(var)) {
        moved.push_back(var);
      } else {
        Emit(Op::kDup, var);
      }
    }
    for (Var var : moved) variables_.AdoptChildren(var, dup_);

    // The shape through which a label is read is not the closure's own.
    if (instruction.Is(Op::kField) && !instruction.shape->is_closure() &&
        KnownShape(arguments[0]) == nullptr)
      variables_[arguments[0]].shapes.emplace_back(build_.block(),
                                                   instruction.shape);
    Var result = build_.Add(std::move(instruction)).result;
    for (Var argument : arguments) {
      if (argument != kNoVar) --variables_[argument].uses_left;
    }
    if (IsTracked(result)) {
      variables_[result].is_live = true;
      variables_[result].is_owned = variables_[result].parent == kNoVar;
      arguments.push_back(result);
    }
    used.insert(used.end(), arguments.begin(), arguments.end());
  }

  // A RELEASE that yields no token is worth its code only if it saves DUPs.
  void SimplifyReleases(BlockId block) {
    for (Instruction& instruction : build_.Reopen(block)) {
      if (instruction.Is(Op::kRelease)) {
        const Layouts& fields = instruction.shape->fields;
        Vars kept(instruction.arguments.begin() + 1,
                  instruction.arguments.end());
        instruction.arguments.resize(1);
        if (instruction.result == kNoVar &&
            (kept.empty() ||
             std::count(fields.begin(), fields.end(), Layout::kRef) >
                 kept.size() + kMaxReleasedFields)) {
          for (Var field : kept) Emit(Op::kDup, field);
          instruction = {.op = Op::kDrop,
                         .arguments = instruction.arguments,
                         .line = instruction.line};
        }
      }
      build_.Add(std::move(instruction));
    }
  }

  const Signatures& program_;
  std::vector<bool> is_lent_;
  Function& function_;
  ControlFlow flow_;
  CoreBuilder build_;
  Loans<Variable> variables_;
  Liveness live_;
  std::function<void(Var)> dup_ = [this](Var var) { Emit(Op::kDup, var); };
};

}  // namespace

UnitPlan PlanOwnership(Summary& summary) {
  DecideBorrowing(summary);
  // They have served, and would only be carried along.
  for (Facts& facts : summary.facts) facts.parameter_uses.flows.clear();
  return {.may_change = [](int) { return true; },
          .rewrite =
              [&](int index, Function& function) {
                NotePosition(function.location);
                function.borrowed = summary.signatures[index].borrowed;
                Compact(function);
                SplitEdges(function);
                CountWithinBudget(function, [&](Function& it) {
                  Counter(summary.signatures, it).Run();
                  ShareCleanUps(it);
                });
              }};
}

}  // namespace dawn
