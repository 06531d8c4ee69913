#include "passes/lib/core/spill.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/summary.h"
#include "passes/lib/core/batch_liveness.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {
namespace {

using Bits = BatchLiveness::Bits;

constexpr int kMostLive = 6;

class Spiller {
 public:
  explicit Spiller(Function& function)
      : function_(function),
        flow_(function),
        live_(function, flow_),
        build_(function),
        places_(function.variables.size(), -1),
        stored_(function.blocks.size()),
        frames_(function.blocks.size(), kNoVar) {}

  void Run(absl::FunctionRef<bool(Var)> is_tracked) {
    Choose(ByPriority(live_.Crossing(is_tracked)));
    if (size_ == 0) return;
    FindBlocksWithFrame();
    for (BlockId block : flow_.order()) {
      if (has_frame_[block]) Rewrite(block);
    }
  }

 private:
  // The deepest in loops come first, and then those with the shortest life.
  std::vector<Var> ByPriority(std::vector<Var> vars) const {
    std::vector<int> depths = flow_.LoopDepths();
    std::vector<int> ranks(function_.blocks.size());
    for (int i = 0; i < flow_.order().size(); ++i) ranks[flow_.order()[i]] = i;
    std::vector<std::pair<int, int>> keys(places_.size());
    for (Var var : vars) {
      BlockId home = live_.defined_in(var);
      int depth = depths[home];
      for (BlockId user : live_.used_in(var))
        depth = std::max(depth, depths[user]);
      keys[var] = {-depth, ranks[live_.used_in(var).back()] - ranks[home]};
    }
    std::ranges::stable_sort(vars, {}, [&](Var var) { return keys[var]; });
    return vars;
  }

  // A variable stays if every block that it outlives still has room.
  void Choose(const std::vector<Var>& vars) {
    std::vector<int> room(function_.blocks.size(), kMostLive);
    live_.ForEachBatch(vars, [&](std::span<const Var> batch) {
      Bits spilled = 0;
      for (BlockId block : live_.blocks()) {
        Bits excess = live_.out(block) & ~spilled;
        for (int i = 0; i < room[block]; ++i) excess &= excess - 1;
        spilled |= excess;
      }
      for (BlockId block : live_.blocks())
        room[block] -= std::popcount(live_.out(block) & ~spilled);
      for (; spilled != 0; spilled &= spilled - 1) {
        int bit = std::countr_zero(spilled);
        Var var = batch[bit];
        places_[var] = size_++;
        stored_[live_.defined_in(var)].push_back(var);
        for (BlockId user : live_.used_in(var)) {
          if ((live_.out(user) >> bit & 1) == 0) last_uses_.insert({user, var});
        }
      }
    });
  }

  // The frame is handed on for as long as some block ahead uses it.
  void FindBlocksWithFrame() {
    std::vector<std::vector<int>> predecessors(function_.blocks.size());
    for (BlockId block : flow_.order())
      predecessors[block].assign(flow_.predecessors(block).begin(),
                                 flow_.predecessors(block).end());
    std::vector<int> users;
    for (Var var{}; var < places_.size(); ++var) {
      if (places_[var] >= 0)
        users.insert(users.end(), live_.used_in(var).begin(),
                     live_.used_in(var).end());
    }
    has_frame_ = Reached(predecessors, std::move(users));
  }

  bool TakesFrame(BlockId block) const {
    return has_frame_[block] && flow_.predecessors(block).size() > 1;
  }
  // Its own block has no need of the frame.
  bool IsInFrame(Var var) const {
    return places_[var] >= 0 && live_.defined_in(var) != build_.block();
  }

  void Rewrite(BlockId block) {
    std::vector<Instruction> instructions = build_.Reopen(block);
    build_.set_line(instructions[0].line);
    frame_ = FrameAtStart(block);
    absl::flat_hash_map<Var, const Instruction*> last_users;
    // Where the program may end, `own` counts too little for a place to be
    // emptied safely.
    bool may_end = instructions.back().Is(Op::kUnreachable) ||
                   instructions.back().Is(Op::kRaise);
    for (const Instruction& instruction : instructions) {
      for (Var argument : instruction.arguments) {
        if (!may_end && last_uses_.contains({block, argument}))
          last_users[argument] = &instruction;
      }
    }
    for (Instruction& instruction : instructions) {
      build_.set_line(instruction.line);
      if (IsTerminator(instruction.op)) {
        for (Var var : stored_[block]) Store(var, Box(var, build_));
      }
      LoadArguments(instruction, last_users);
      if (instruction.Is(Op::kJump) && TakesFrame(instruction.targets[0]))
        instruction.arguments.push_back(frame_);
      build_.Add(std::move(instruction));
    }
    frames_[block] = frame_;
  }

  Var FrameAtStart(BlockId block) {
    if (block == kEntryBlock)
      return build_.Prim(
          Primitive::kArrayFilled,
          {build_.Load(IntConstant(size_)), build_.Undefined(Layout::kRef)},
          {Layout::kRef});
    return TakesFrame(block) ? build_.AddParameter(block, Layout::kRef)
                             : frames_[flow_.predecessors(block)[0]];
  }

  // Last uses go first: a store would make what was only read take a count.
  void LoadArguments(
      Instruction& instruction,
      const absl::flat_hash_map<Var, const Instruction*>& last_users) {
    absl::flat_hash_map<Var, Var> loaded;
    for (Var var : instruction.arguments) {
      auto last = last_users.find(var);
      if (last == last_users.end() || last->second != &instruction ||
          loaded.contains(var))
        continue;
      loaded[var] = Load(var);
      if (!IsScalar(function_.variables[var]))
        Store(var, build_.Undefined(Layout::kRef));
    }
    for (Var& var : instruction.arguments) {
      if (!IsInFrame(var)) continue;
      if (!loaded.contains(var)) loaded[var] = Load(var);
      var = loaded[var];
    }
  }

  static bool IsScalar(Layout layout) {
    return layout == Layout::kInt || layout == Layout::kFloat ||
           layout == Layout::kByte || layout == Layout::kCode;
  }

  Var Load(Var var) {
    Var boxed = build_.Prim(Primitive::kArrayGet,
                            {frame_, build_.Load(IntConstant(places_[var]))},
                            {Layout::kRef});
    return Unbox(boxed, function_.variables[var], build_);
  }

  void Store(Var var, Var boxed) {
    frame_ =
        build_.Prim(Primitive::kArrayStore,
                    {frame_, build_.Load(IntConstant(places_[var])), boxed},
                    {Layout::kRef});
  }

  Function& function_;
  ControlFlow flow_;
  BatchLiveness live_;
  CoreBuilder build_;
  // Each variable's index in the frame, or -1.
  std::vector<int> places_;
  int size_ = 0;
  // What each block defines and leaves in the frame.
  std::vector<Vars> stored_;
  // A block, and a variable that it reads from the frame for the last time.
  absl::flat_hash_set<std::pair<BlockId, Var>> last_uses_;
  std::vector<bool> has_frame_;
  // Each store gives a new frame. These are the newest, at the end of each
  // block and at the place being rewritten.
  std::vector<Var> frames_;
  Var frame_ = kNoVar;
};

}  // namespace

int64_t GrowthBudget(const Function& function) {
  constexpr int64_t kAlwaysAllowed = 600;
  int64_t size = 0;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions)
      size += 1 + std::ssize(instruction.arguments);
  }
  return kAlwaysAllowed + 2 * size;
}

void Spill(Function& function, absl::FunctionRef<bool(Var)> is_tracked) {
  SplitEdges(function);
  Spiller(function).Run(is_tracked);
}

}  // namespace dawn
