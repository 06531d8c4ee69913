// A tracked variable has a count exactly where it is live and none of the
// objects that it was read from is, on every path alike.
#include "passes/emit-jvm/counting.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/liveness.h"
#include "passes/lib/core/loans.h"

namespace dawn {
namespace {

// What dies on an edge takes code on that edge, which could be quadratic. Past
// this much in a function, each read takes its count at once instead.
constexpr int kMostHandOvers = 400;
// Ancestors are walked at each use.
constexpr int kMostAncestors = 8;

enum class Standing : uint8_t {
  // It has no count, or one that never changes.
  kInert,
  // It comes from a place that counts as one holder for good. So it needs a
  // count only to enter a place that is counted.
  kLoose,
  // A caller may yet update it, so it needs a count wherever it is kept.
  kLent,
  // It has a count of its own, or its parent is tracked.
  kTracked
};

bool IsSequence(PrimitiveType type) {
  return type == PrimitiveType::kArray || type == PrimitiveType::kString ||
         type == PrimitiveType::kBytes;
}

class Counter {
 public:
  Counter(const Function& function, int index, const Demands& demands,
          bool has_children)
      : source_(function),
        index_(index),
        demands_(demands),
        has_children_(has_children),
        function_(function),
        flow_(function),
        live_(function, flow_,
              [&](Var var) { return function.variables[var] == Layout::kRef; }),
        is_idle_claim_(FindIdleClaims(function)),
        variables_(function.variables.size()) {}

  // False if it would take too much code.
  bool Run() {
    for (BlockId block : flow_.order()) Survey(block);
    for (BlockId block : flow_.order()) {
      Rewrite(block);
      if (hand_overs_ > kMostHandOvers) return false;
    }
    return true;
  }

  Function Finish() { return std::move(function_); }

 private:
  struct Variable : Loan {
    Standing standing = Standing::kInert;
    int depth = 0;
    // Whether it takes a count where it is defined, and whether it gives that
    // back if it dies unused.
    bool is_retained = false;
    bool is_released = false;
  };

  bool IsReference(Var var) const {
    return var != kNoVar && source_.variables[var] == Layout::kRef;
  }
  bool IsTracked(Var var) const {
    return var != kNoVar && variables_[var].standing == Standing::kTracked;
  }
  bool IsWanted(Var var) const {
    return demands_.OfVariable(index_, var) >= Need::kCounted;
  }
  bool IsLiveAt(BlockId block, Var var) const {
    return std::ranges::binary_search(live_.in[block], var);
  }

  // For a value that arrives with a count if this function needs one.
  void SetOwn(Var var) {
    variables_[var].standing =
        IsWanted(var) ? Standing::kTracked : Standing::kLoose;
  }

  void SetChild(Var var, Var parent, int field) {
    Variable& child = variables_[var];
    child.standing = std::max(variables_[parent].standing, Standing::kLoose);
    if (!IsTracked(parent)) return;
    if (!has_children_ || variables_[parent].depth == kMostAncestors) {
      child.is_retained = true;
      return SetOwn(var);
    }
    child.depth = variables_[parent].depth + 1;
    variables_.Lend(parent, var, field);
  }

  bool IsWithin(Var var, Var ancestor) const {
    while (var != kNoVar && var != ancestor) var = variables_[var].parent;
    return var == ancestor;
  }

  // The nearest variable that outlives the jumps to a block, and is or holds
  // all the tracked values that they give to a parameter.
  Var AnchorOf(BlockId block, size_t position) const {
    Vars given;
    for (BlockId from : flow_.predecessors(block)) {
      if (flow_.Dominates(block, from)) return kNoVar;
      Var var = source_.blocks[from].terminator().arguments[position];
      if (IsTracked(var)) given.push_back(var);
    }
    for (Var anchor = given.empty() ? kNoVar : given[0]; anchor != kNoVar;
         anchor = variables_[anchor].parent) {
      if (IsLiveAt(block, anchor) &&
          variables_[anchor].depth < kMostAncestors &&
          std::ranges::all_of(given,
                              [&](Var var) { return IsWithin(var, anchor); }))
        return anchor;
    }
    return kNoVar;
  }

  // Whether a parameter that is only read may be given what a caller holds.
  bool MayBeLent(BlockId block, size_t position) const {
    return block == kEntryBlock ||
           std::ranges::any_of(flow_.predecessors(block), [&](BlockId from) {
             Var var = source_.blocks[from].terminator().arguments[position];
             return flow_.Dominates(block, from) ||
                    variables_[var].standing == Standing::kLent;
           });
  }

  void SurveyParameter(BlockId block, size_t position) {
    Var var = source_.blocks[block].parameters[position];
    if (block != kEntryBlock) {
      const Instruction& way_in =
          source_.blocks[flow_.predecessors(block)[0]].terminator();
      if (way_in.Is(Op::kTry) && way_in.targets[0] == block) return SetOwn(var);
      if (way_in.Is(Op::kTry)) {
        variables_[var].standing = Standing::kLoose;
        return;
      }
      if (Var anchor = has_children_ ? AnchorOf(block, position) : kNoVar;
          anchor != kNoVar)
        return SetChild(var, anchor, -1);
    }
    SetOwn(var);
    if (demands_.OfVariable(index_, var) == Need::kNone &&
        MayBeLent(block, position))
      variables_[var].standing = Standing::kLent;
  }

  void SurveyResult(const Instruction& instruction) {
    Var var = instruction.result;
    Variable& result = variables_[var];
    if (instruction.is_load() || (instruction.Is(Op::kConstruct) &&
                                  !demands_.IsHolder(instruction.shape)))
      return;
    result.standing = Standing::kLoose;
    if (instruction.Is(Op::kField)) {
      if (demands_.IsCounted(instruction.shape, instruction.field()))
        SetChild(var, instruction.arguments[0], instruction.field());
    } else if (instruction.lends_result() ||
               (PassesOn(instruction) &&
                demands_.OfVariable(index_, var) == Need::kNone)) {
      SetChild(var, instruction.arguments[0], -1);
    } else if (instruction.Is(Primitive::kCellGet)) {
      result.standing = Standing::kTracked;
      result.is_retained = true;
      result.is_released = has_children_;
    } else if (instruction.Is(Primitive::kArrayClaim)) {
      result.standing = Standing::kTracked;
      result.is_released = has_children_ && is_idle_claim_[var];
    } else if (!instruction.Is(Op::kJava) &&
               (!instruction.Is(Op::kPrimitive) ||
                IsSequence(InfoOf(instruction.primitive).result))) {
      SetOwn(var);
    }
  }

  void Survey(BlockId id) {
    const Block& block = source_.blocks[id];
    for (size_t i = 0; i < block.parameters.size(); ++i) {
      if (IsReference(block.parameters[i])) SurveyParameter(id, i);
    }
    for (const Instruction& instruction : block.instructions) {
      if (IsReference(instruction.result)) SurveyResult(instruction);
    }
  }

  Need NeedOf(const Instruction& instruction, size_t argument) const {
    Need need = demands_.OfArgument(index_, instruction, argument);
    if (!instruction.Is(Op::kJump)) return need;
    Var parameter = source_.blocks[instruction.targets[0]].parameters[argument];
    if (variables_[parameter].parent != kNoVar) return Need::kNone;
    // A name that is not followed as a child must hold a count.
    return IsTracked(instruction.arguments[argument])
               ? std::max(need, Need::kKept)
               : need;
  }

  void Emit(Op op, Vars arguments) {
    written_.push_back({.op = op, .arguments = std::move(arguments)});
  }

  void HandOver(Op op, Vars arguments) {
    hand_overs_ += has_children_ ? 1 : 0;
    Emit(op, std::move(arguments));
  }

  // For a variable that has a count and no use left. One reader of each field
  // takes over the field's count, unless the object has other holders.
  void Abandon(Var var) {
    variables_[var].is_owned = false;
    Vars heirs;
    for (Var child : variables_[var].children) {
      int field = variables_[child].field;
      if (field >= 0 && IsWanted(child) && variables_.IsNeeded(child) &&
          std::ranges::none_of(heirs, [&](Var heir) {
            return variables_[heir].field == field;
          })) {
        heirs.push_back(child);
      } else {
        variables_.Adopt(child, hand_over_);
      }
    }
    for (Var heir : heirs) {
      HandOver(Op::kRelease, {var, heir});
      variables_[heir].is_owned = true;
      if (!variables_[heir].is_live) Abandon(heir);
    }
    if (variables_[var].is_released) HandOver(Op::kDrop, {var});
  }

  // Ends the life of those of `vars` that have no use left.
  void Retire(const Vars& vars) {
    Vars dying;
    for (Var var : vars) {
      if (!IsTracked(var) || variables_[var].uses_left > 0 ||
          !std::exchange(variables_[var].is_live, false))
        continue;
      if (variables_[var].is_owned) dying.push_back(var);
    }
    for (Var var : dying) Abandon(var);
  }

  // Makes live what is on an edge into the block, and then retires all that the
  // block does not need.
  void Enter(const Vars& on_edge, const Vars& parameters) {
    Vars incoming;
    for (const Vars* vars : {&on_edge, &parameters}) {
      for (Var var : *vars) {
        if (IsTracked(var)) incoming.push_back(var);
      }
    }
    variables_.Enter(incoming);
    Retire(incoming);
  }

  // What dies on the way from a SWITCH to a block with several ways in gets a
  // block of its own.
  void RewriteEdges(BlockId id) {
    const Instruction& choice = source_.blocks[id].terminator();
    for (size_t i = 0; choice.Is(Op::kSwitch) && i < choice.targets.size();
         ++i) {
      BlockId target = choice.targets[i];
      if (flow_.predecessors(target).size() == 1) continue;
      for (Var var : live_.in[target]) ++variables_[var].uses_left;
      Enter(live_.out[id], {});
      variables_.Leave(live_.in[target]);
      if (written_.empty()) continue;
      written_.push_back({.op = Op::kJump, .targets = {target}});
      BlockId edge = function_.NewBlock();
      function_.blocks[edge].instructions = std::exchange(written_, {});
      function_.blocks[id].terminator().targets[i] = edge;
    }
  }

  void Rewrite(BlockId id) {
    const Block& block = source_.blocks[id];
    for (Var var : live_.out[id]) ++variables_[var].uses_left;
    for (const Instruction& instruction : block.instructions) {
      for (Var argument : instruction.arguments)
        ++variables_[argument].uses_left;
    }
    const BlockIds& predecessors = flow_.predecessors(id);
    Enter(predecessors.size() == 1 ? live_.out[predecessors[0]] : live_.in[id],
          block.parameters);
    for (const Instruction& instruction : block.instructions)
      RewriteInstruction(instruction);
    variables_.Leave(live_.out[id]);
    function_.blocks[id].instructions = std::exchange(written_, {});
    RewriteEdges(id);
  }

  // Gives a count to each argument that needs one. Those that are only read are
  // left in `reads`, and keep a use until the instruction is over.
  void PassArguments(const Instruction& instruction, Vars& reads) {
    Vars given;
    for (size_t i = 0; i < instruction.arguments.size(); ++i) {
      Var var = instruction.arguments[i];
      Standing standing = variables_[var].standing;
      Need need =
          standing == Standing::kInert ? Need::kNone : NeedOf(instruction, i);
      if (standing == Standing::kTracked && need != Need::kNone) {
        given.push_back(var);
        --variables_[var].uses_left;
        continue;
      }
      reads.push_back(var);
      if (need >= (standing == Standing::kLent ? Need::kKept : Need::kCounted))
        Emit(Op::kDup, {var});
    }
    Vars moved;
    for (Var var : given) {
      if (variables_.Move(var)) {
        moved.push_back(var);
      } else {
        Emit(Op::kDup, {var});
      }
    }
    for (Var var : moved) variables_.AdoptChildren(var, hand_over_);
  }

  void RewriteInstruction(const Instruction& instruction) {
    Vars reads;
    PassArguments(instruction, reads);
    written_.push_back(instruction);
    Var result = instruction.result;
    for (Var var : reads) --variables_[var].uses_left;
    if (result != kNoVar && variables_[result].is_retained)
      Emit(Op::kDup, {result});
    if (IsTracked(result)) {
      variables_[result].is_live = true;
      variables_[result].is_owned = variables_[result].parent == kNoVar;
      reads.push_back(result);
    }
    if (IsTerminator(instruction.op)) return RetireEarly(reads);
    Retire(reads);
  }

  // No code can follow a TRY. Before it, the callee is still to read what dies
  // there, and may keep parts of it, so nothing is inherited or given back.
  void RetireEarly(const Vars& vars) {
    std::vector<Instruction> block = std::exchange(written_, {});
    Retire(vars);
    for (const Instruction& count : written_) {
      if (!count.Is(Op::kDrop))
        block.insert(block.end() - 1,
                     {.op = Op::kDup, .arguments = {count.arguments.back()}});
    }
    written_ = std::move(block);
  }

  const Function& source_;
  int index_;
  const Demands& demands_;
  bool has_children_;
  Function function_;
  ControlFlow flow_;
  Liveness live_;
  std::vector<bool> is_idle_claim_;
  Loans<Variable> variables_;
  std::vector<Instruction> written_;
  int hand_overs_ = 0;
  std::function<void(Var)> hand_over_ = [this](Var var) {
    HandOver(Op::kDup, {var});
  };
};

}  // namespace

std::vector<bool> FindIdleClaims(const Function& function) {
  std::vector<bool> is_idle(function.variables.size());
  for (bool asks_to_write : {false, true}) {
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (asks_to_write ? instruction.Is(Primitive::kArrayCanSet) ||
                                instruction.Is(Primitive::kArrayCanGrow)
                          : instruction.Is(Primitive::kArrayCanStore))
          is_idle[instruction.arguments[0]] = !asks_to_write;
      }
    }
  }
  return is_idle;
}

Function WithCounts(const CoreModule& program, int function,
                    const Demands& demands) {
  const Function& source = program.functions()[function];
  if (Counter exact(source, function, demands, true); exact.Run())
    return exact.Finish();
  Counter plain(source, function, demands, false);
  plain.Run();
  return plain.Finish();
}

}  // namespace dawn
