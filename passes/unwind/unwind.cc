#include "passes/unwind/unwind.h"

#include <algorithm>

#include "passes/lib/core/call_graph.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {
namespace {

// Marks all that `edges` lead to from what is marked. A call through a label is
// an edge from every function in `from_side` to every function in `to_side`.
void Spread(const std::vector<std::vector<int>>& edges,
            const std::vector<bool>& from_side,
            const std::vector<bool>& to_side, std::vector<bool>& marked) {
  std::vector<int> pending;
  for (int i = 0; i < marked.size(); ++i) {
    if (marked[i]) pending.push_back(i);
  }
  auto mark = [&](int index) {
    if (!marked[index]) pending.push_back(index);
    marked[index] = true;
  };
  for (bool has_crossed = false; !pending.empty();) {
    int index = pending.back();
    pending.pop_back();
    for (int next : edges[index]) mark(next);
    if (!from_side[index] || std::exchange(has_crossed, true)) continue;
    for (int i = 0; i < marked.size(); ++i) {
      if (to_side[i]) mark(i);
    }
  }
}

class Unwinder {
 public:
  explicit Unwinder(CoreModule& program)
      : program_(program),
        is_guarded_(program.functions().size()),
        can_raise_(is_guarded_.size()) {
    for (int i = 0; i < can_raise_.size(); ++i) {
      for (const Block& block : program.functions()[i].blocks) {
        if (block.terminator().Is(Op::kRaise)) can_raise_[i] = true;
        if (block.terminator().Is(Op::kTry))
          is_guarded_[program.IndexOf(block.terminator().function)] = true;
      }
    }
    CallGraph graph(program);
    Spread(graph.callees, graph.calls_values, graph.is_value, is_guarded_);
    Spread(graph.callers, graph.is_value, graph.calls_values, can_raise_);
    for (int i = 0; i < can_raise_.size(); ++i)
      values_can_raise_ =
          values_can_raise_ || (graph.is_value[i] && can_raise_[i]);
  }

  void Run() {
    for (int i = 0; i < can_raise_.size(); ++i)
      Rewrite(program_.functions()[i], is_guarded_[i]);
  }

 private:
  bool MayFail(const Instruction& instruction) const {
    return instruction.Is(Op::kCall)
               ? can_raise_[program_.IndexOf(instruction.function)]
               : instruction.Is(Op::kCallCode) && values_can_raise_;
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
    const Function& function = build.function();
    build.Prim(Primitive::kGuardEnter, {});
    Var result = build.Call(
        attempt.function,
        function.variables[function.blocks[attempt.targets[0]].parameters[0]],
        attempt.arguments);
    build.Prim(Primitive::kGuardLeave, {});
    BlockId failed = TestFlag(build);
    build.Jump(attempt.targets[0], {result});
    build.MoveTo(failed);
    build.Jump(attempt.targets[1], {build.Prim(Primitive::kFailureTake, {})});
  }

  // std raises only under a guard. Elsewhere it prints the panic and exits.
  void Rewrite(Function& function, bool is_guarded) const {
    CoreBuilder build(function);
    std::vector<BlockId> failing;
    for (BlockId block = 0,
                 count = static_cast<BlockId>(function.blocks.size());
         block < count; ++block) {
      for (Instruction& instruction : build.Reopen(block)) {
        build.set_line(instruction.line);
        if (instruction.Is(Op::kTry)) {
          RewriteTry(instruction, build);
        } else if (!instruction.Is(Op::kRaise)) {
          if (MayFail(build.Add(std::move(instruction))) && is_guarded)
            failing.push_back(TestFlag(build));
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
      build.Return(build.Load(FillerConstant(function.result)));
    }
    Compact(function);
  }

  CoreModule& program_;
  std::vector<bool> is_guarded_;
  std::vector<bool> can_raise_;
  bool values_can_raise_ = false;
};

}  // namespace

void Unwind(CoreModule& program) { Unwinder(program).Run(); }

}  // namespace dawn
