// A loop that appends in each turn would move its list again and again as that
// grows. The room that is made is only a hint, so a wrong guess changes no
// result, and the slow paths need not be looked at.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/loops/fast_loop.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

using enum Primitive;

// How many variables the search back from a turn's end looks at.
constexpr int kSearchBudget = 64;
// A string gets a byte for each turn, but its pieces may be empty.
constexpr int64_t kMostBytesExpected = 64;
// Finding a loop takes as long as the loop is, and loops nest.
constexpr int kDeepestLoop = 8;

bool Appends(const Instruction& instruction) {
  return instruction.Is(kArrayPush) || instruction.Is(kStringConcat) ||
         instruction.Is(kStringPushByte);
}

struct Hint {
  BlockId entry;
  // Among the header's parameters.
  int position;
  // Of a list. Empty for a string.
  Layouts layouts;
  // The count goes from one to the other. A constant stands for its variable,
  // which may be loaded inside the loop.
  Var first = kNoVar;
  Var bound = kNoVar;
  Constant constant_bound = nullptr;
};

class LoopSizer {
 public:
  LoopSizer(const Function& function, const LoopFacts& facts, BlockId header)
      : function_(function),
        facts_(facts),
        loop_(function, facts.flow, header) {
    for (BlockId id : loop_.blocks()) {
      const Vars& parameters = function.blocks[id].parameters;
      for (int i = 0; i < parameters.size(); ++i)
        places_[parameters[i]] = {id, i};
    }
  }

  void AddHints(std::vector<Hint>& hints) {
    if (loop_.entries().size() != 1 ||
        !JumpIn(loop_.entries()[0]).Is(Op::kJump))
      return;
    std::optional<Hint> count = FindCount();
    if (!count) return;
    const Vars& parameters = function_.blocks[loop_.header()].parameters;
    for (int i = 0; i < parameters.size(); ++i) {
      const Instruction* start =
          facts_.definitions[JumpIn(count->entry).arguments[i]];
      if (function_.variables[parameters[i]] != Layout::kRef ||
          facts_.is_unsafe[parameters[i]] ||
          (start != nullptr &&
           (start->Is(kArrayExpect) || start->Is(kStringExpect) ||
            start->Is(kArrayNew) || start->Is(kStringNew))))
        continue;
      append_ = nullptr;
      grown_ = parameters[i];
      may_skip_ = false;
      budget_ = kSearchBudget;
      if (!AreGrown(loop_.latches(), i, false) || append_ == nullptr ||
          (append_->Is(kArrayPush) && may_skip_))
        continue;
      count->position = i;
      count->layouts = append_->layouts;
      hints.push_back(*count);
    }
  }

 private:
  const Instruction& JumpIn(BlockId block) const {
    return function_.blocks[block].terminator();
  }

  // The loop's one usual way out must be that a counter reaches its bound.
  std::optional<Hint> FindCount() const {
    const Instruction* exit = nullptr;
    for (BlockId id : loop_.blocks()) {
      for (BlockId target : JumpIn(id).targets) {
        if (loop_.Contains(target) || facts_.is_cold[target]) continue;
        if (exit != nullptr || !JumpIn(id).Is(Op::kSwitch)) return std::nullopt;
        exit = &JumpIn(id);
      }
    }
    const Instruction* test =
        exit == nullptr ? nullptr : facts_.definitions[exit->arguments[0]];
    if (test == nullptr || !test->Is(kIntLess)) return std::nullopt;
    auto counter = places_.find(test->arguments[0]);
    if (counter == places_.end() || counter->second.first != loop_.header())
      return std::nullopt;
    int position = counter->second.second;
    std::optional<Stride> stride = loop_.StrideOf(position, facts_.definitions);
    if (!stride || !stride->is_exact() || stride->least != 1)
      return std::nullopt;
    BlockId entry = loop_.entries()[0];
    Hint hint{.entry = entry,
              .first = JumpIn(entry).arguments[position],
              .bound = UsualValue(test->arguments[1])};
    const Instruction* bound = facts_.definitions[hint.bound];
    if (bound != nullptr && bound->Is(Op::kConstant))
      hint.constant_bound = bound->constant;
    if (hint.constant_bound == nullptr && loop_.Defines(hint.bound))
      return std::nullopt;
    return hint;
  }

  // Looks through the join after a list's length, which is slow for a tree.
  Var UsualValue(Var var) const {
    auto found = places_.find(var);
    if (found == places_.end() || found->second.first == loop_.header())
      return var;
    auto [block, position] = found->second;
    Vars usual;
    for (BlockId from : facts_.flow.predecessors(block)) {
      if (!facts_.is_cold[from] && JumpIn(from).Is(Op::kJump))
        usual.push_back(JumpIn(from).arguments[position]);
    }
    return usual.size() == 1 ? usual[0] : var;
  }

  bool AreGrown(const BlockIds& jumps, int position, bool has_grown) {
    return std::ranges::all_of(jumps, [&](BlockId from) {
      return facts_.is_cold[from] ||
             (JumpIn(from).Is(Op::kJump) &&
              IsGrown(JumpIn(from).arguments[position], has_grown));
    });
  }

  // Whether it is the header's parameter after any number of appends.
  bool IsGrown(Var var, bool has_grown) {
    if (var == grown_) {
      may_skip_ |= !has_grown;
      return true;
    }
    if (--budget_ < 0 || !loop_.Defines(var)) return false;
    if (auto found = places_.find(var); found != places_.end()) {
      auto [block, position] = found->second;
      return !IsLoopHeader(facts_.flow, block) &&
             AreGrown(facts_.flow.predecessors(block), position, has_grown);
    }
    const Instruction& source = *facts_.definitions[var];
    bool appends = Appends(source);
    if (appends) append_ = &source;
    return (appends || source.Is(kArrayClaim) || source.Is(kStringExpect)) &&
           IsGrown(source.arguments[0], has_grown || appends);
  }

  const Function& function_;
  const LoopFacts& facts_;
  Loop loop_;
  // The block and the position of each parameter in the loop.
  absl::flat_hash_map<Var, std::pair<BlockId, int>> places_;

  // Of the search at hand: its parameter, an append to that, and whether some
  // turn makes none.
  Var grown_ = kNoVar;
  const Instruction* append_ = nullptr;
  bool may_skip_ = false;
  int budget_ = 0;
};

// With no branch: the excess is kept only if it is negative.
Var AtMost(Var number, int64_t most, CoreBuilder& build) {
  Var limit = build.Load(IntConstant(most));
  Var excess = build.Prim(kIntSubtract, {number, limit});
  Var sign = build.Prim(kIntShiftRight, {excess, build.Load(IntConstant(63))});
  return build.Prim(kIntAdd, {limit, build.Prim(kIntAnd, {excess, sign})});
}

void Apply(const Hint& hint, CoreBuilder& build) {
  std::vector<Instruction>& entry =
      build.function().blocks[hint.entry].instructions;
  Instruction jump = std::move(entry.back());
  entry.pop_back();
  build.MoveTo(hint.entry);
  build.set_line(jump.line);
  Var bound = hint.constant_bound != nullptr ? build.Load(hint.constant_bound)
                                             : hint.bound;
  Var turns = build.Prim(kIntSubtract, {bound, hint.first});
  Var& grown = jump.arguments[hint.position];
  grown = hint.layouts.empty()
              ? build.Prim(kStringExpect,
                           {grown, AtMost(turns, kMostBytesExpected, build)})
              : build.Prim(kArrayExpect, {grown, turns}, hint.layouts);
  build.Add(std::move(jump));
}

bool HasAppend(const Function& function) {
  return std::ranges::any_of(function.blocks, [](const Block& block) {
    return std::ranges::any_of(block.instructions, Appends);
  });
}

}  // namespace

bool SizeLoops(Function& function) {
  if (!HasAppend(function)) return false;
  std::vector<Hint> hints;
  LoopFacts facts(function);
  std::vector<int> depths = facts.flow.LoopDepths();
  for (BlockId id : facts.flow.order()) {
    if (!facts.is_cold[id] && depths[id] <= kDeepestLoop &&
        IsLoopHeader(facts.flow, id))
      LoopSizer(function, facts, id).AddHints(hints);
  }
  CoreBuilder build(function);
  for (const Hint& hint : hints) Apply(hint, build);
  return !hints.empty();
}

}  // namespace dawn
