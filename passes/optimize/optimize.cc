// The order in which the steps run.
#include "passes/optimize/optimize.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "ir-schema/core/references.h"
#include "ir-schema/core/traced_line.h"
#include "passes/lib/core/call_graph.h"
#include "passes/lib/core/core_builder.h"
#include "passes/lib/marks/marks.h"
#include "passes/optimize/call_planner.h"
#include "passes/optimize/steps/chains/fuse.h"
#include "passes/optimize/steps/evaluate.h"
#include "passes/optimize/steps/share_reads.h"
#include "passes/optimize/steps/steps.h"
#include "passes/optimize/steps/vacate.h"

namespace dawn {
namespace {

using enum OptimizerStep;

// How often a function's calls are looked at again.
constexpr int kMaxRounds = 16;
// How often a step that may enable itself is run in a row.
constexpr int kMaxRepeats = 4;
// How many levels of an object, or pieces of a text, are sunk.
constexpr int kMaxSinks = 8;
// Unrolling stops at this many turns, or instructions in the function.
constexpr int kMaxPeels = 64;
constexpr int kLargestUnrolled = 3000;

void TraceLines(Function& function) {
  if (!IsShownInBacktrace(function)) return;
  TracedLine traced{ShownName(function), Symbol(function.location.path),
                    function.location.line};
  int line = Intern(traced);
  for (Block& block : function.blocks) {
    for (Instruction& instruction : block.instructions) {
      if (IsTraced(instruction.line)) continue;
      if (instruction.line != 0 && instruction.line != traced.line) {
        traced.line = instruction.line;
        line = Intern(traced);
      }
      instruction.line = line;
    }
  }
}

// Marks promise a debugger each line once, and in the source's order.
bool MustStay(const Function& function, const OptimizeOptions& options) {
  return options.keeps_calls && HasMarks(function);
}

// Callers see each function as it was, so the new bodies wait until the end.
void RewriteChains(CoreModule& program, const OptimizeOptions& options,
                   StepRunner& steps) {
  StdCalls calls(program);
  Fuser fuser(program, calls, options.keeps_calls);
  std::vector<std::pair<Function*, Function>> fused;
  for (Function& function : program.functions()) {
    if (!fuser.HasStage(function) || MustStay(function, options)) continue;
    Function copy = function;
    if (steps.Run(kFuse, copy, [&](Function& it) { return fuser.Run(it); }))
      fused.emplace_back(&function, std::move(copy));
  }
  for (auto& [function, body] : fused) *function = std::move(body);
  if (!fused.empty()) RemoveUnreachable(program);
  for (Function& function : program.functions()) {
    if (function.attributes.intrinsic == Std::kListMap)
      steps.Run(kSizeMaps, function,
                [&](Function& it) { return SizeMap(calls, it); });
  }
}

class Optimizer {
 public:
  Optimizer(CoreModule& program, const OptimizeOptions& options,
            StepRunner& steps)
      : program_(program),
        options_(options),
        std_calls_(program),
        steps_(steps),
        closed_calls_(program, std_calls_),
        read_sharer_(program, std_calls_),
        planner_(program, options, std_calls_, steps_) {}

  absl::Status Run() {
    Visit(program_.IndexOf(program_.FindMain()->name));
    FillCommonCallees();
    RemoveUnreachable(program_);
    for (Function& function : program_.functions()) {
      if (!MustStay(function, options_)) MoveCode(function);
    }
    if (!options_.for_size) {
      CellVacater vacater(program_);
      for (Function& function : program_.functions()) {
        if (MustStay(function, options_)) continue;
        steps_.Run(kVacateCells, function,
                   [&](Function& it) { return vacater.Run(it); });
      }
    }
    return steps_.status();
  }

 private:
  // Optimises a function after its callees. Until then the program holds the
  // old body, which is what a recursive call sees.
  void Visit(int index) {
    is_started_.resize(program_.functions().size());
    if (is_started_[index]) return;
    is_started_[index] = true;
    Function function = program_.functions()[index];

    planner_.Open(index);
    if (!MustStay(function, options_)) RunPhases(index, function);
    planner_.Close(index);
    function.attributes.is_cold = NeverReturns(function);

    // What is left to visit: new clones, and functions that are named as
    // values.
    bool is_recursive = false;
    ForEachReference(function, [&](Symbol name, bool is_call) {
      is_recursive = is_recursive || (is_call && name == function.name);
      Visit(program_.IndexOf(name));
    });
    planner_.Finish(index, function, is_recursive);
    program_.functions()[index] = std::move(function);
    closed_calls_.Forget(program_.functions()[index]);
  }

  // A loop then makes one call, and no chain of them. The new bodies wait until
  // the end, as the planner knows the sizes of the old.
  void FillCommonCallees() {
    std::vector<std::pair<int, Function>> filled;
    for (int index : planner_.TakeCommonCallees()) {
      Function function = program_.functions()[index];
      planner_.Open(index);
      RunRounds(function, Phase::kFinal);
      planner_.Close(index);
      ForEachReference(
          function, [&](Symbol name, bool) { Visit(program_.IndexOf(name)); });
      filled.emplace_back(index, std::move(function));
    }
    for (auto& [index, body] : filled)
      program_.functions()[index] = std::move(body);
  }

  void RunPhases(int index, Function& function) {
    Simplify(function);
    if (options_.for_size) return RunRounds(function, Phase::kFinal);
    RunRounds(function, Phase::kHolding);
    if (!HoldsCalls(function)) return;
    planner_.KeepHolding(index, function);
    RewriteCollections(function);
    RunRounds(function, Phase::kFinal);
  }

  bool HoldsCalls(const Function& function) const {
    return std::ranges::any_of(function.blocks, [&](const Block& block) {
      return std::ranges::any_of(
          block.instructions,
          [&](const Instruction& it) { return std_calls_.IsHeld(it); });
    });
  }

  // Each round may bring more to light: a label to call, or an object that need
  // not be built.
  void RunRounds(Function& function, Phase phase) {
    for (int round = 1; round < kMaxRounds; ++round) {
      EvaluateClosedCalls(function);
      if (!RewriteCalls(function, phase, round) && !RewriteBlocks(function))
        break;
      Simplify(function);
    }
  }

  // This comes before inlining, after which a call is no longer in one piece.
  void EvaluateClosedCalls(Function& function) {
    if (options_.for_size || options_.keeps_calls) return;
    // What a callee does with a constant shows best in its final body.
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (instruction.Is(Op::kCall))
          Visit(program_.IndexOf(instruction.function));
      }
    }
    Repeat(kEvaluate, function,
           [&](Function& it) { return closed_calls_.Run(it); });
  }

  bool RewriteBlocks(Function& function) {
    bool changed = false;
    if (!options_.for_size) {
      changed = Repeat(kThreadJumps, function, ThreadJumps);
      changed |= Unroll(function);
    }
    return steps_.Run(kUnbox, function, UnboxParameters) || changed;
  }

  // Each turn that is peeled off must be folded before the next is known.
  bool Unroll(Function& function) {
    int peels = 0;
    while (peels < kMaxPeels &&
           function.InstructionCount() < kLargestUnrolled &&
           steps_.Run(kUnroll, function, [&](Function& it) {
             return PeelLoopOverClosures(std_calls_, it);
           })) {
      ++peels;
      Simplify(function);
      EvaluateClosedCalls(function);
    }
    return peels > 0;
  }

  // The steps that know the reads and updates of lists and maps.
  void RewriteCollections(Function& function) {
    bool changed = steps_.Run(kHoistReads, function, [&](Function& it) {
      return HoistReads(std_calls_, it);
    });
    Repeat(kShareReads, function,
           [&](Function& it) { return read_sharer_.Run(it); });
    changed |= steps_.Run(kVacateElements, function, [&](Function& it) {
      return VacateElements(std_calls_, it);
    });
    if (changed) Simplify(function);
  }

  // Runs a step, and simplifies, while that changes the function.
  bool Repeat(OptimizerStep step, Function& function,
              absl::FunctionRef<bool(Function&)> apply) {
    int changes = 0;
    for (; changes < kMaxRepeats && steps_.Run(step, function, apply);
         ++changes)
      Simplify(function);
    return changes > 0;
  }

  // Compacting is no step, as every step counts on there being no block that
  // nothing reaches.
  void Tidy(Function& function) {
    Compact(function);
    steps_.Run(kCleanUp, function, CleanUp);
  }

  void Simplify(Function& function) {
    do {
      Tidy(function);
    } while (steps_.Run(kPropagate, function, Propagate));
  }

  bool RewriteCalls(Function& function, Phase phase, int round) {
    CallPlan plan = planner_.Plan(function, phase, round,
                                  [&](int callee) { Visit(callee); });
    // In this order, as inlining moves the sites that the plan names.
    bool cloned = steps_.Run(kSpecialize, function, [&](Function& it) {
      return CallClones(it, plan.cloned);
    });
    bool inlined = steps_.Run(kInline, function, [&](Function& it) {
      return InlineCalls(it, plan.inlined);
    });
    return cloned || inlined;
  }

  // These would only hinder the steps above, so they wait for the final body.
  void MoveCode(Function& function) {
    // Each time moves the parts of what the last moved.
    for (int i = 0; i < kMaxSinks && !options_.for_size &&
                    steps_.Run(kSink, function, SinkConstructs);
         ++i) {
    }
    steps_.Run(kHoistFields, function, HoistFields);
    if (!options_.for_size)
      steps_.Run(kHoistInvariants, function, HoistInvariants);
    if (steps_.Run(kPropagate, function, Propagate)) Tidy(function);
    if (options_.for_size) return;
    // The second time takes a loop that was around another.
    for (int i = 0; i < 2 && steps_.Run(kUnrollCounts, function, UnrollCounts);
         ++i)
      Simplify(function);
    steps_.Run(kSizeTexts, function, SizeTexts);
    if (steps_.Run(kAppendBytes, function, AppendBytes)) Tidy(function);
    steps_.Run(kSizeLoops, function, SizeLoops);
    if (steps_.Run(kVersionLoops, function, VersionLoops)) Simplify(function);
  }

  CoreModule& program_;
  const OptimizeOptions& options_;
  StdCalls std_calls_;
  StepRunner& steps_;
  ClosedCallEvaluator closed_calls_;
  ReadSharer read_sharer_;
  CallPlanner planner_;
  std::vector<bool> is_started_;
};

}  // namespace

absl::Status Optimize(CoreModule& program, const OptimizeOptions& given) {
  OptimizeOptions options = given;
  options.keeps_calls |= HasMarks(program);
  if (options.traces_calls)
    std::ranges::for_each(program.functions(), TraceLines);
  StepRunner steps(program, options.controls);
  if (!options.for_size) RewriteChains(program, options, steps);
  return Optimizer(program, options, steps).Run();
}

}  // namespace dawn
