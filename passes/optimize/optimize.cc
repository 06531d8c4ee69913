#include "passes/optimize/optimize.h"

#include <algorithm>

#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/call_graph.h"
#include "passes/lib/os/process_main.h"
#include "passes/optimize/steps/inline.h"
#include "passes/optimize/steps/specialize.h"
#include "passes/optimize/steps/steps.h"
#include "passes/optimize/steps/vacate.h"

namespace dawn {
namespace {

// The largest callee to inline: anywhere, when it takes or gives a fresh object
// that may then never be built, and inside a loop.
constexpr int kInlineAlways = 10;
constexpr int kInlineForObject = 40;
constexpr int kInlineInLoop = 60;
// The same for the only call of a function that may give a loop its next state,
// which then stays in variables. And how large that may make the caller.
constexpr int kInlineOnlyCall = 400;
constexpr int kLargestMerged = 900;
// The same, for size.
constexpr int kInlineOnlyUse = 200;
constexpr int kSizeOfCall = 2;
// Past this a caller takes only the smallest callees, for the C compiler's
// sake.
constexpr int kLargeFunction = 1500;
constexpr int kMaxRounds = 12;
// Clones may add this many instructions, and as many again as the program had.
constexpr int kCloneAllowance = 20000;
constexpr int kLargestCloned = 2000;
// A clone takes an object as its parts, and a clone of that as their parts.
constexpr size_t kMaxCloneParameters = 32;
// How many clones of one function may be in the making at once.
constexpr int kMaxNestedClones = 3;

class Optimizer {
 public:
  Optimizer(CoreModule& program, OptimizeOptions options)
      : program_(program),
        for_size_(options.for_size),
        keeps_calls_(options.keeps_calls),
        states_(program.functions().size()) {
    for (int i = 0; i < states_.size(); ++i) {
      states_[i].origin = i;
      clone_budget_ += program.functions()[i].InstructionCount();
      ForEachReference(program.functions()[i], [&](Symbol name, bool) {
        ++states_[program.IndexOf(name)].uses;
      });
    }
  }

  // Optimises a function after its callees. Until then the program holds the
  // old body, which is what a recursive call sees.
  void Visit(int index) {
    if (std::exchange(states_[index].is_started, true)) return;
    Function function = program_.functions()[index];
    ++states_[states_[index].origin].open_clones;
    for (int round = 0; round < kMaxRounds; ++round) {
      NotePosition(function.location);
      do {
        CleanUp(function);
      } while (Propagate(function));
      if (round == 0 && !for_size_) {
        HoistReads(function);
        VacateElements(program_, function);
      }
      if (round + 1 == kMaxRounds ||
          (!RewriteCalls(function) && !UnboxParameters(function)))
        break;
    }
    --states_[states_[index].origin].open_clones;
    bool is_recursive = false;
    ForEachReference(function, [&](Symbol name, bool is_call) {
      is_recursive = is_recursive || (is_call && name == function.name);
      Visit(program_.IndexOf(name));
    });
    // A function that never returns is on a cold path.
    if (!is_recursive && !NeverReturns(function) &&
        (!keeps_calls_ || IsInStd(function)))
      states_[index].inline_size = InlineSize(function);
    states_[index].builds_result = BuildsResult(function);
    program_.functions()[index] = std::move(function);
  }

 private:
  struct State {
    bool is_started = false;
    // Set once it is optimised, if it can be inlined.
    std::optional<int> inline_size;
    bool builds_result = false;
    // The function that it is a clone of, and that one's counts.
    int origin = 0;
    // How often the program named it at first, or how many calls chose a clone.
    int uses = 0;
    int open_clones = 0;
  };

  bool RewriteCalls(Function& function) {
    Knowledge knowledge(function);
    ControlFlow flow(function);
    std::vector<int> depths = flow.LoopDepths();
    std::vector<bool> is_cold = FindColdBlocks(function, flow);
    std::vector<bool> is_taken_apart = FindTakenApart(function);
    int size = InlineSize(function);
    bool changed = false;
    CoreBuilder build(function);
    for (BlockId block = 0; block < depths.size(); ++block) {
      for (Instruction& instruction : build.Reopen(block)) {
        if (instruction.Is(Op::kCall) || instruction.Is(Op::kTry)) {
          int callee = program_.IndexOf(instruction.function);
          Visit(callee);
          std::optional<int> callee_size = states_[callee].inline_size;
          auto limit = [&] {
            if (for_size_) return SmallInlineLimit(callee, size);
            if (is_cold[block]) return kSizeOfCall;
            bool saves_object = TakesBuilt(instruction, knowledge) ||
                                (states_[callee].builds_result &&
                                 is_taken_apart[instruction.result]);
            int usual = InlineLimit(saves_object, depths[block], size);
            if (depths[block] == 0 || !IsOnlyStep(callee)) return usual;
            return std::max(usual,
                            std::min(kInlineOnlyCall, kLargestMerged - size));
          };
          if (instruction.Is(Op::kCall) && callee_size &&
              *callee_size <= limit()) {
            InlineCall(instruction, program_.functions()[callee], build);
            size += *callee_size;
            changed = true;
            continue;
          }
          changed |= CallClone(instruction, callee, knowledge);
        }
        build.Add(std::move(instruction));
      }
    }
    return changed;
  }

  // std's functions of this size are its slow paths.
  bool IsOnlyStep(int callee) const {
    const Function& function = program_.functions()[callee];
    return states_[callee].uses == 1 && function.result == Layout::kRef &&
           !IsInStd(function);
  }

  int SmallInlineLimit(int callee, int caller_size) const {
    return states_[callee].uses == 1 && caller_size <= kLargeFunction
               ? kInlineOnlyUse
               : kSizeOfCall;
  }

  static bool TakesBuilt(const Instruction& call, const Knowledge& knowledge) {
    return std::any_of(
        call.arguments.begin(), call.arguments.end(),
        [&](Var argument) { return knowledge.IsBuilt(argument); });
  }

  static int InlineLimit(bool saves_object, int loop_depth, int caller_size) {
    if (caller_size > kLargeFunction) return kInlineAlways / 2;
    if (loop_depth > 0) return kInlineInLoop;
    return saves_object ? kInlineForObject : kInlineAlways;
  }

  bool CallClone(Instruction& call, int callee, const Knowledge& knowledge) {
    const Function& original = program_.functions()[callee];
    std::vector<Known> arguments;
    Vars rest;
    bool knows_any = false;
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      Vars parts;
      Known known = knowledge.Describe(call.arguments[i], parts);
      bool is_useful = !known.is_nothing() &&
                       LooksInside(original, original.parameters()[i]);
      arguments.push_back(is_useful ? known : Known());
      if (!is_useful) parts = {call.arguments[i]};
      rest.insert(rest.end(), parts.begin(), parts.end());
      knows_any = knows_any || is_useful;
    }
    if (!knows_any ||
        rest.size() > std::max(call.arguments.size(), kMaxCloneParameters))
      return false;

    std::pair key(callee, KeyOf(arguments));
    if (!clones_.contains(key)) {
      int origin = states_[callee].origin;
      int size = original.InstructionCount();
      if (size > std::min(clone_budget_, kLargestCloned) ||
          (for_size_ && states_[callee].uses != 1) ||
          states_[origin].open_clones > kMaxNestedClones)
        return false;
      clone_budget_ -= size;
      Function clone = Specialize(original, arguments);
      // Named for what it is made of, so that an edit elsewhere leaves its C as
      // it was. The pass may be run twice, so a name may be taken.
      uint32_t number = StableHash(original.name.str() + SketchOf(arguments));
      do {
        clone.name = Suffixed(program_.functions()[origin].name,
                              absl::StrCat("$clone", number++));
      } while (program_.Find(clone.name) != nullptr);
      clones_[key] = program_.Add(std::move(clone)).name;
      states_.push_back({.origin = origin});
    }
    call.function = clones_[key];
    ++states_[program_.IndexOf(call.function)].uses;
    call.arguments = rest;
    return true;
  }

  CoreModule& program_;
  bool for_size_;
  bool keeps_calls_;
  std::vector<State> states_;
  absl::flat_hash_map<std::pair<int, std::string>, Symbol> clones_;
  int clone_budget_ = kCloneAllowance;
};

}  // namespace

void Optimize(CoreModule& program, OptimizeOptions options) {
  Optimizer(program, options).Visit(program.IndexOf(program.FindMain()->name));
  RemoveUnreachable(program);
  for (Function& function : program.functions()) {
    // The second time moves the parts of what the first moved.
    if (!options.for_size && SinkConstructs(function)) SinkConstructs(function);
    HoistFields(function);
    if (!options.for_size) HoistInvariants(function);
    if (Propagate(function)) CleanUp(function);
  }
  if (!options.for_size) VacateCells(program);
}

}  // namespace dawn
