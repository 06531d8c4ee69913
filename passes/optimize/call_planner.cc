#include "passes/optimize/call_planner.h"

#include <algorithm>
#include <climits>

#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/references.h"
#include "passes/lib/marks/marks.h"
#include "passes/optimize/steps/analyses.h"

namespace dawn {
namespace {

// The largest callee to inline: anywhere, when it takes or gives a fresh object
// that may then never be built, and inside a loop.
constexpr int kInlineAlways = 10;
constexpr int kInlineForObject = 40;
constexpr int kInlineInLoop = 60;
// The same for std's, in a loop so large that a call is little of a turn.
constexpr int kLargeLoop = 300;
constexpr int kInlineInLargeLoop = 20;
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
// Clones may add this many instructions, and as many again as the program had.
constexpr int kCloneAllowance = 20000;
// Once optimised, they may have this many times as many.
constexpr int kGrowthOfClones = 3;
constexpr int kLargestCloned = 2000;
// A clone takes an object as its parts, and a clone of that as their parts.
constexpr size_t kMaxCloneParameters = 32;
// Inlining takes two rounds for each level of a nest of closures. After these
// a clone, which has rounds of its own, goes first.
constexpr int kRoundsOfInliningFirst = 4;
// The largest helper to inline so that a nested update is made in place.
constexpr int kInlineAccessor = 150;
// The most that all the copies of one of std's functions may add up to.
constexpr int kAllCopies = 1500;
// A large program has thousands of loops, and few of them are hot. Only this
// deep in them is a call exempt from that limit.
constexpr int kHotDepth = 2;

bool BuildsClosure(const Function& function) {
  return std::ranges::any_of(function.blocks, [](const Block& block) {
    return std::ranges::any_of(block.instructions, [](const Instruction& it) {
      return it.Is(Op::kConstruct) && it.shape->is_closure();
    });
  });
}

// For each block, the instructions in the innermost loop around it.
std::vector<int> SizesOfLoops(const Function& function,
                              const ControlFlow& flow) {
  std::vector<int> sizes(function.blocks.size());
  for (BlockId header : flow.order()) {
    if (!IsLoopHeader(flow, header)) continue;
    std::vector<BlockId> loop = flow.LoopAt(header);
    size_t size = 0;
    for (BlockId id : loop) size += function.blocks[id].instructions.size();
    for (BlockId id : loop) sizes[id] = static_cast<int>(size);
  }
  return sizes;
}

bool HasClosure(const std::vector<Known>& arguments) {
  return std::ranges::any_of(arguments, [](const Known& known) {
    Shape shape =
        known.constant != nullptr ? known.constant->shape : known.shape;
    return shape != nullptr && shape->is_closure();
  });
}

bool TakesBuilt(const Instruction& call, const Knowledge& knowledge) {
  return std::ranges::any_of(call.arguments, [&](Var argument) {
    return knowledge.IsBuilt(argument);
  });
}

}  // namespace

CallPlanner::CallPlanner(CoreModule& program, const OptimizeOptions& options,
                         const StdCalls& std_calls, StepRunner& steps)
    : program_(program),
      options_(options),
      std_calls_(std_calls),
      steps_(steps),
      facts_(program.functions().size()),
      accessors_(std_calls,
                 [this](Symbol name) {
                   int index = program_.IndexOf(name);
                   return facts_[index].inline_size
                              ? &BodyOf(index, Phase::kHolding)
                              : nullptr;
                 }),
      limits_(program),
      clone_budget_(kCloneAllowance) {
  for (int i = 0; i < facts_.size(); ++i) {
    facts_[i].origin = i;
    clone_budget_ += program.functions()[i].InstructionCount();
    ForEachReference(program.functions()[i], [&](Symbol name, bool) {
      ++facts_[program.IndexOf(name)].uses;
    });
  }
  for (Facts& facts : facts_) facts.sites = facts.uses;
  finished_clone_budget_ = kGrowthOfClones * clone_budget_;
}

void CallPlanner::Finish(int index, const Function& optimized,
                         bool is_recursive) {
  bool calls_stub = std::ranges::any_of(optimized.blocks, [](const Block& it) {
    return std::ranges::count(it.instructions, Op::kExtern, &Instruction::op) >
           0;
  });
  // A merged function stays apart, as the steps must know it for one. So does
  // an `extern c` function, which an emitter may have to name in an error.
  if (!is_recursive && !optimized.attributes.is_cold && !calls_stub &&
      !optimized.origin.Has(Derivation::kMerged) &&
      (!options_.keeps_calls || optimized.origin.in_std))
    facts_[index].inline_size = InlineSize(optimized);
  if (facts_[index].origin != index)
    finished_clone_budget_ -= optimized.InstructionCount();
  facts_[index].builds_result = BuildsResult(optimized);
  facts_[index].builds_closure =
      facts_[index].builds_result && BuildsClosure(optimized);
}

CallPlan CallPlanner::Plan(const Function& caller, Phase phase, int round,
                           absl::FunctionRef<void(int)> optimize) {
  int caller_index = program_.IndexOf(caller.name);
  limits_.NoteConstants(caller_index, caller);
  bool has_call = false;
  for (const Block& block : caller.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (!instruction.Is(Op::kCall) && !instruction.Is(Op::kTry)) continue;
      optimize(program_.IndexOf(instruction.function));
      has_call = true;
    }
  }
  if (!has_call) return {};

  Knowledge knowledge(caller);
  std::vector<bool> is_accessor =
      phase == Phase::kHolding ? accessors_.Find(caller)
                               : std::vector<bool>(caller.variables.size());
  ControlFlow flow(caller);
  std::vector<int> loop_sizes = SizesOfLoops(caller, flow);
  std::vector<int> loop_depths = flow.LoopDepths();
  std::vector<bool> is_cold = FindColdBlocks(caller, flow);
  std::vector<bool> is_taken_apart = FindTakenApart(caller);
  bool has_loop = std::ranges::max(loop_depths) > 0;
  int size = InlineSize(caller);
  // It stands in for copies that would have been in loops.
  if (facts_[caller_index].stays_call && size <= kLargeLoop) {
    for (int& loop_size : loop_sizes) loop_size = std::max(loop_size, 1);
    for (int& depth : loop_depths) depth += kHotDepth;
  }
  CallPlan plan;
  for (BlockId id = kEntryBlock; id < caller.blocks.size(); ++id) {
    const std::vector<Instruction>& instructions =
        caller.blocks[id].instructions;
    for (int index = 0; index < instructions.size(); ++index) {
      const Instruction& call = instructions[index];
      if (!call.Is(Op::kCall) && !call.Is(Op::kTry)) continue;
      int callee = program_.IndexOf(call.function);
      std::optional<int> callee_size = facts_[callee].inline_size;
      if (phase == Phase::kHolding && std_calls_.IsHeld(call)) {
        // It will most likely be inlined later.
        size += std::min(callee_size.value_or(0), kInlineAlways);
        continue;
      }

      auto try_clone = [&] {
        if (steps_.IsSkipped(OptimizerStep::kSpecialize)) return false;
        std::optional<CloneCall> clone =
            ChooseClone(caller_index, {id, index}, call, callee, knowledge);
        if (!clone) return false;
        plan.cloned.push_back(*std::move(clone));
        return true;
      };
      if (!call.Is(Op::kCall) || !callee_size ||
          steps_.IsSkipped(OptimizerStep::kInline)) {
        try_clone();
        continue;
      }
      const Function& body = BodyOf(callee, phase);
      bool saves_object =
          TakesBuilt(call, knowledge) || facts_[callee].builds_closure ||
          (facts_[callee].builds_result && is_taken_apart[call.result]);
      bool is_small =
          *callee_size <= InlineLimit(callee, {size, loop_sizes[id],
                                               is_cold[id], saves_object});
      bool fits =
          (is_small && !IsTooCommon(callee, loop_depths[id], has_loop)) ||
          (is_accessor[call.result] && !is_cold[id] &&
           size <= 2 * kLargeFunction && InlineSize(body) <= kInlineAccessor);
      // Inlining comes first, as it shows the callee all that a clone would.
      bool clones_first = round > kRoundsOfInliningFirst &&
                          *callee_size > kInlineAlways / 2 &&
                          !options_.for_size;
      if ((clones_first || !fits) && try_clone()) continue;
      if (is_small && !fits && loop_depths[id] > 0 &&
          ExpandedSize(callee) <= kLargeLoop)
        common_.insert(callee);
      if (!fits) continue;
      plan.inlined.push_back({{id, index}, &body});
      size += *callee_size;
      ++facts_[callee].copies;
    }
  }
  return plan;
}

std::vector<int> CallPlanner::TakeCommonCallees() {
  for (int index : common_) facts_[index].stays_call = true;
  return {common_.begin(), common_.end()};
}

const Function& CallPlanner::BodyOf(int index, Phase phase) const {
  const std::unique_ptr<const Function>& early = facts_[index].holding_body;
  return phase == Phase::kHolding && early != nullptr
             ? *early
             : program_.functions()[index];
}

int CallPlanner::InlineLimit(int callee, const Surroundings& around) const {
  bool is_only_call = facts_[callee].uses == 1;
  bool is_large = around.caller_size > kLargeFunction;
  if (options_.for_size)
    return is_only_call && !is_large ? kInlineOnlyUse : kSizeOfCall;
  if (around.is_cold) return kSizeOfCall;
  if (is_large) return kInlineAlways / 2;
  if (around.loop_size == 0)
    return around.saves_object ? kInlineForObject : kInlineAlways;
  // std's functions of this size are its slow paths.
  const Function& function = program_.functions()[callee];
  if (function.origin.in_std)
    return around.loop_size > kLargeLoop ? kInlineInLargeLoop : kInlineInLoop;
  if (!is_only_call || !IsObject(function.result)) return kInlineInLoop;
  return std::clamp(kLargestMerged - around.caller_size, kInlineInLoop,
                    kInlineOnlyCall);
}

bool CallPlanner::IsTooCommon(int callee, int loop_depth,
                              bool caller_has_loop) {
  if (options_.for_size || loop_depth >= kHotDepth ||
      !program_.functions()[callee].origin.in_std)
    return false;
  // A function spends its time in its loops, if it has any.
  int harmless = loop_depth > 0    ? kInlineInLargeLoop
                 : caller_has_loop ? kInlineAlways / 2
                                   : kInlineAlways;
  int size = ExpandedSize(callee);
  int copies = std::max(facts_[callee].sites, facts_[callee].copies + 1);
  return size > harmless && copies > std::max(kAllCopies / size, 1);
}

int CallPlanner::ExpandedSize(int index) {
  std::optional<int>& known = facts_[index].expanded_size;
  if (known) return *known;
  // Setting it first ends a cycle of calls.
  known = facts_[index].inline_size;
  const Function& function = program_.functions()[index];
  std::vector<bool> is_cold = FindColdBlocks(function, ControlFlow(function));
  int size = *known;
  for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
    for (const Instruction& call : function.blocks[id].instructions) {
      if (is_cold[id] || !call.Is(Op::kCall)) continue;
      int callee = program_.IndexOf(call.function);
      if (facts_[callee].inline_size.value_or(INT_MAX) <= kInlineInLoop)
        size = std::min(size + ExpandedSize(callee), kAllCopies);
    }
  }
  return known.emplace(size);
}

std::optional<CloneCall> CallPlanner::ChooseClone(int caller, CallSite site,
                                                  const Instruction& call,
                                                  int callee,
                                                  const Knowledge& knowledge) {
  // Each argument is split into what the clone is made for, and what it is
  // still passed. One that the callee only stores is passed whole.
  const Function& original = BodyOf(callee, Phase::kHolding);
  std::vector<Known> arguments;
  Vars rest;
  bool knows_any = false;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    size_t before = rest.size();
    Known known = knowledge.Describe(call.arguments[i], rest);
    if (!known.is_nothing() &&
        !LooksInside(original, original.parameters()[i])) {
      rest.resize(before);
      known = Knowledge::Unknown(call.arguments[i], rest);
    }
    knows_any = knows_any || !known.is_nothing();
    arguments.push_back(std::move(known));
  }
  if (!knows_any ||
      rest.size() > std::max(call.arguments.size(), kMaxCloneParameters))
    return std::nullopt;
  std::optional<Symbol> clone = CloneFor(caller, callee, arguments);
  if (!clone) return std::nullopt;
  ++facts_[program_.IndexOf(*clone)].uses;
  return CloneCall{site, *clone, std::move(rest)};
}

std::optional<Symbol> CallPlanner::CloneFor(
    int caller, int callee, const std::vector<Known>& arguments) {
  std::pair key(callee, KeyOf(arguments));
  if (auto found = clones_.find(key); found != clones_.end())
    return found->second;

  // A clone goes through both phases itself.
  const Function& original = BodyOf(callee, Phase::kHolding);
  int origin = facts_[callee].origin;
  int size = original.InstructionCount();
  std::optional<CloneLimits::Rank> rank =
      limits_.RankOfClone(caller, origin, arguments);
  if (size > std::min(clone_budget_, kLargestCloned) ||
      (options_.for_size && facts_[callee].uses != 1) ||
      finished_clone_budget_ < 0 || !rank ||
      (options_.keeps_calls && HasMarks(original)))
    return std::nullopt;
  clone_budget_ -= size;
  // Named for what it is made of, so that an edit elsewhere leaves its C as it
  // was. The pass may be run twice, so a name may be taken.
  uint32_t number = StableHash(original.name.str() + SketchOf(arguments));
  Symbol name;
  do {
    name = Suffixed(program_.functions()[origin].name,
                    absl::StrCat("$clone", number++));
  } while (program_.Find(name) != nullptr);
  const Function& added = program_.Add(Specialize(original, name, arguments));
  steps_.NoteNew(OptimizerStep::kSpecialize, added);
  limits_.NoteClone(program_.IndexOf(name), *rank);
  // Calls share a clone for dictionaries, but seldom one for a lambda.
  facts_.push_back({.origin = origin,
                    .sites = HasClosure(arguments) ? 0 : facts_[callee].sites});
  return clones_[key] = added.name;
}

}  // namespace dawn
