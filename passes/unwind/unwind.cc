#include "passes/unwind/unwind.h"

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "passes/lib/core/core_builder.h"

namespace dawn {
namespace {

// Then the flag needs no test, as the caller has one.
bool OnlyReturns(std::span<const Instruction> rest) {
  return std::ranges::find_if_not(rest, &Instruction::is_load)->Is(Op::kReturn);
}

class Unwinder {
 public:
  // The graph's nodes are the functions, and one more, `values_`, through which
  // each call of a value reaches each function that is one.
  explicit Unwinder(const Summary& summary)
      : summary_(summary), values_(summary.size()) {
    std::vector<std::vector<int>> callees(values_ + 1);
    std::vector<std::vector<int>> callers(values_ + 1);
    auto add_edge = [&](int caller, int callee) {
      callees[caller].push_back(callee);
      callers[callee].push_back(caller);
    };
    std::vector<int> tried;
    std::vector<int> raising;
    for (int i = 0; i < summary.size(); ++i) {
      const Facts& facts = summary.facts[i];
      for (int callee : facts.calls) add_edge(i, callee);
      for (int callee : facts.tries) add_edge(i, callee);
      if (!facts.value_calls.empty()) add_edge(i, values_);
      if (summary.signatures[i].is_value) add_edge(values_, i);
      tried.insert(tried.end(), facts.tries.begin(), facts.tries.end());
      if (facts.raises) raising.push_back(i);
      // Another part may call a value under a guard, or make one that raises.
      if (facts.parts_guard) {
        tried.push_back(values_);
        raising.push_back(values_);
      }
      has_own_work_.push_back(facts.raises || !facts.tries.empty());
    }
    is_guarded_ = Reached(callees, std::move(tried));
    can_raise_ = Reached(callers, std::move(raising));
  }

  bool MayChange(int index) const {
    return has_own_work_[index] || (is_guarded_[index] && can_raise_[index]);
  }

  void Rewrite(int index, Function& function) const {
    Rewrite(function, is_guarded_[index]);
  }

 private:
  bool MayFail(const Instruction& instruction) const {
    return instruction.Is(Op::kCall)
               ? can_raise_[summary_.signatures.IndexOf(instruction.function)]
               : instruction.Is(Op::kCallCode) && can_raise_[values_];
  }

  // Continues where the flag is clear, and gives the block for where it is set.
  static BlockId TestFlag(CoreBuilder& build) {
    BlockId failed = build.function().NewBlock();
    BlockId succeeded = build.function().NewBlock();
    build.Branch(build.Prim(Primitive::kFailurePending, {}), failed, succeeded);
    build.MoveTo(succeeded);
    return failed;
  }

  static void RewriteTry(const Instruction& attempt, CoreBuilder& build) {
    build.Prim(Primitive::kGuardEnter, {});
    // The call defines what its target took, and brings along a row's parts.
    Block& target = build.function().blocks[attempt.targets[0]];
    build.Add({.op = Op::kCall,
               .result = std::exchange(target.parameters, {})[0],
               .arguments = attempt.arguments,
               .function = attempt.function});
    while (target.instructions[0].Is(Op::kPart)) {
      build.Add(std::move(target.instructions[0]));
      target.instructions.erase(target.instructions.begin());
    }
    build.Prim(Primitive::kGuardLeave, {});
    BlockId failed = TestFlag(build);
    build.Jump(attempt.targets[0]);
    build.MoveTo(failed);
    build.Jump(attempt.targets[1], {build.Prim(Primitive::kFailureTake, {})});
  }

  // std raises only under a guard. Elsewhere it prints the panic and exits.
  void Rewrite(Function& function, bool is_guarded) const {
    CoreBuilder build(function);
    std::vector<BlockId> failing;
    for (BlockId block = kEntryBlock,
                 count = static_cast<BlockId>(function.blocks.size());
         block < count; ++block) {
      std::vector<Instruction> instructions = build.Reopen(block);
      bool may_have_failed = false;
      for (size_t i = 0; i < instructions.size(); ++i) {
        Instruction& instruction = instructions[i];
        if (!instruction.Is(Op::kPart) &&
            std::exchange(may_have_failed, false)) {
          // A callee that gives no result has come back only to fail.
          if (instruction.Is(Op::kUnreachable)) {
            failing.push_back(build.block());
            break;
          }
          if (!OnlyReturns(std::span(instructions).subspan(i)))
            failing.push_back(TestFlag(build));
        }
        build.set_line(instruction.line);
        if (instruction.Is(Op::kTry)) {
          RewriteTry(instruction, build);
        } else if (!instruction.Is(Op::kRaise)) {
          may_have_failed |=
              MayFail(build.Add(std::move(instruction))) && is_guarded;
        } else if (is_guarded) {
          build.Prim(Primitive::kFailureSet, instruction.arguments);
          failing.push_back(build.block());
        } else {
          build.Add({.op = Op::kUnreachable});
        }
      }
    }
    for (BlockId block : failing) {
      build.MoveTo(block);
      build.Return(build.UndefinedParts(function.result));
    }
    Compact(function);
  }

  const Summary& summary_;
  int values_;
  // Whether the function has a RAISE or a TRY.
  std::vector<bool> has_own_work_;
  std::vector<bool> is_guarded_;
  std::vector<bool> can_raise_;
};

}  // namespace

UnitPlan PlanUnwind(Summary& summary) {
  auto unwinder = std::make_shared<Unwinder>(summary);
  for (Facts& facts : summary.facts) {
    facts.calls.insert(facts.calls.end(), facts.tries.begin(),
                       facts.tries.end());
    facts.tries.clear();
    facts.raises = false;
  }
  return {.may_change = [=](int index) { return unwinder->MayChange(index); },
          .rewrite =
              [=](int index, Function& function) {
                unwinder->Rewrite(index, function);
              }};
}

}  // namespace dawn
