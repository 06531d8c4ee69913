// A chain grows from its consumer back towards its sources, for as long as no
// program could tell. A total stage can always join. Any other must still see
// each element, and what follows it must be total, or else able to replay it.
#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "passes/lib/core/liveness.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/chains/chain.h"

namespace dawn {
namespace {

// These bound the searches, and the code that a chain may become.
constexpr int kMaxStages = 16;
constexpr size_t kMaxBlocksBetween = 64;
constexpr int kMaxReplays = 8;

// What follows a stage.
struct Downstream {
  // It takes every element, first to last, unless it fails.
  bool takes_all = true;
  bool is_total = true;
  // Nothing if it cannot replay the stages before each of its failures.
  std::optional<int> replays = 0;
  // It asks for elements by their index.
  bool indexes = false;
  // It makes a list of them all, which is best sized at once.
  bool keeps_all = false;
  // A stage after it stays, for other code.
  bool is_shared = false;
};

void Add(std::optional<int>& sum, std::optional<int> more) {
  sum = sum && more ? std::optional(*sum + *more) : std::nullopt;
}

class ChainFinder {
 public:
  ChainFinder(const FunctionView& view, Bodies& bodies, Behaviors& behaviors,
              Replays& replays)
      : view_(view),
        function_(view.function()),
        bodies_(bodies),
        behaviors_(behaviors),
        replays_(replays) {}

  std::optional<Chain> Run() {
    for (const Walk& walk : view_.walks()) {
      if (IsStage(view_.SourceOf(walk.list)) && TryWalk(walk))
        return std::move(chain_);
    }
    // The last stage first, so that it finds those before it.
    const std::vector<BlockId>& order = view_.flow().order();
    for (auto id = order.rbegin(); id != order.rend(); ++id) {
      const std::vector<Instruction>& all = function_.blocks[*id].instructions;
      for (auto call = all.rbegin(); call != all.rend(); ++call) {
        if (IsStage(bodies_.calls().CalleeOf(*call)) &&
            !IsDoomed(function_, *id) && TryWhole(call->result))
          return std::move(chain_);
      }
    }
    return std::nullopt;
  }

 private:
  void Begin(Var list) {
    chain_ = {.site = view_.PlaceOf(list)};
    end_ = chain_.site;
    stage_count_ = 0;
    fused_.clear();
    for (CallSite use : view_.UsesOf(list)) {
      if (bodies_.calls().CalleeOf(view_.At(use)) == Std::kListLen)
        chain_.lengths.push_back(view_.At(use).result);
    }
  }

  bool TryWalk(const Walk& walk) {
    Begin(walk.list);
    chain_.walk = walk;
    chain_.walk_blocks = view_.flow().LoopAt(walk.header);
    end_ = {walk.entry,
            static_cast<int>(function_.blocks[walk.entry].instructions.size())};
    Downstream after = LookAtBody(walk);
    // The elements can be counted on the way, if the length is wanted later.
    after.indexes = std::ranges::any_of(chain_.lengths, [&](Var length) {
      return view_.flow().predecessors(walk.exit).size() != 1 ||
             !view_.flow().Dominates(walk.exit, view_.PlaceOf(length).block);
    });
    chain_.last =
        Grow(walk.list, 3 + walk.nexts.size() + chain_.lengths.size(), after);
    return chain_.last != nullptr;
  }

  // Where the loop stands for the last stage's call.
  bool TryWhole(Var list) {
    Begin(list);
    size_t uses = view_.UsesOf(list).size();
    chain_.counts = uses > 0 && chain_.lengths.size() == uses;
    if (!chain_.counts) chain_.lengths.clear();
    chain_.last = Grow(list, uses, {.keeps_all = !chain_.counts});
    if (chain_.last == nullptr || (!chain_.counts && stage_count_ == 1))
      return false;
    if (!chain_.counts && !chain_.last->skips && !chain_.needs_replay)
      FindReusable(*chain_.last);
    return true;
  }

  // The first list that is read in step with the result, holds the same
  // scalars, and may be unshared at its last use.
  void FindReusable(const ChainStage& stage) {
    if (stage.kind == Std::kListReverse || stage.is_shared) return;
    for (size_t i = 0; i < stage.inputs.size() && !chain_.reused; ++i) {
      Layout element = stage.parts.inputs[i].element;
      Var list = stage.call.arguments[i];
      const Instruction* source = view_.definitions()[list];
      bool may_be_unshared =
          source == nullptr || (source->Is(Op::kCall) && !Reads(*source));
      if (stage.inputs[i] != nullptr) {
        FindReusable(*stage.inputs[i]);
      } else if (element == chain_.last->parts.element && !IsObject(element) &&
                 may_be_unshared && !Outlives(list)) {
        chain_.reused = {&stage, i};
      }
    }
  }

  bool Outlives(Var list) const {
    Liveness live(function_, view_.flow(),
                  [&](Var var) { return var == list; });
    return !live.out[end_.block].empty() ||
           std::ranges::any_of(view_.UsesOf(list), [&](CallSite use) {
             return use.block == end_.block && use.index > end_.index;
           });
  }

  Downstream LookAtBody(const Walk& walk) {
    Downstream body;
    absl::flat_hash_set<BlockId> members(chain_.walk_blocks.begin(),
                                         chain_.walk_blocks.end());
    for (BlockId id : chain_.walk_blocks) {
      Behavior behavior = behaviors_.OfBlock(view_, id);
      body.is_total = body.is_total && behavior.is_total();
      if (!behavior.is_silent() || behavior.loops) body.replays.reset();
      const Block& block = function_.blocks[id];
      for (int i = 0; body.replays && i < block.instructions.size(); ++i)
        Add(body.replays, replays_.CountFor(view_, {id, i}));
      for (BlockId target : block.terminator().targets) {
        if (id == walk.header || members.contains(target)) continue;
        if (IsDoomed(function_, target)) {
          body.is_total = false;
          Add(body.replays, 1);
        } else {
          body.takes_all = false;
        }
      }
    }
    return body;
  }

  // Null if the list must be made. The chain has `uses` of its uses.
  std::unique_ptr<ChainStage> Grow(Var list, size_t uses, Downstream after) {
    std::optional<Std> kind = view_.SourceOf(list);
    if (!kind || !IsStage(kind) || stage_count_ == kMaxStages) return nullptr;
    const Instruction& call = *view_.definitions()[list];
    std::optional<StageParts> parts = FindParts(bodies_.Of(call.function));
    after.is_shared = after.is_shared || view_.UsesOf(list).size() != uses;
    bool skips = kind == Std::kListFilter || ReadsText(kind);
    if (!parts || (skips && after.indexes) ||
        (ReadsText(kind) && (after.keeps_all || after.is_shared)) ||
        (CallsBack(kind) && !CanMove(call, after)))
      return nullptr;

    ++stage_count_;
    fused_.insert(list);
    auto stage =
        std::make_unique<ChainStage>(ChainStage{.kind = *kind,
                                                .call = call,
                                                .parts = *std::move(parts),
                                                .is_shared = after.is_shared,
                                                .skips = skips});
    after.keeps_all = after.keeps_all && !skips;
    if (CallsBack(kind)) stage->code = CodeOf(view_, call.arguments[1]);
    if (kind == Std::kListZip || kind == Std::kListReverse) {
      after.takes_all = false;
      after.indexes = true;
    }
    for (int i = 0; i < InputCount(*kind); ++i) {
      const auto& input =
          stage->inputs.emplace_back(Grow(call.arguments[i], 1, after));
      stage->skips = stage->skips || (input != nullptr && input->skips);
    }
    return stage;
  }

  // Whether a stage's function can be called in the loop. If so, `after` takes
  // in what that function does.
  bool CanMove(const Instruction& call, Downstream& after) {
    if (after.is_shared) return false;
    std::optional<Way> way = FindWay(view_.PlaceOf(call.result));
    if (!way || KeepsFromUpdate(call.arguments[1], way->sites)) return false;
    Behavior behavior = behaviors_.OfClosure(view_, call.arguments[1]);
    if (behavior.is_total()) return true;

    if (!after.takes_all || !IsClear(*way)) return false;
    if (!after.is_total) {
      if (!behavior.is_silent() || !after.replays ||
          *after.replays > kMaxReplays)
        return false;
      chain_.needs_replay = true;
    }
    after.is_total = false;
    Add(after.replays, replays_.CountFor(CodeOf(view_, call.arguments[1])));
    return true;
  }

  // The code between a stage's call and the loop.
  struct Way {
    std::vector<CallSite> sites;
    // It has no loop, and no branch that leads elsewhere.
    bool is_direct = true;
  };

  // Nothing if the loop may run twice for one call.
  std::optional<Way> FindWay(CallSite from) const {
    std::vector<BlockId> blocks = {end_.block};
    for (size_t i = 0; i < blocks.size(); ++i) {
      if (blocks[i] == from.block) continue;
      for (BlockId before : view_.flow().predecessors(blocks[i])) {
        if (before == end_.block || blocks.size() > kMaxBlocksBetween)
          return std::nullopt;
        if (std::ranges::count(blocks, before) == 0) blocks.push_back(before);
      }
    }
    Way way;
    for (BlockId id : blocks) {
      const Block& block = function_.blocks[id];
      int end = id == end_.block ? end_.index
                                 : static_cast<int>(block.instructions.size());
      for (int i = id == from.block ? from.index + 1 : 0; i < end; ++i) {
        if (!fused_.contains(block.instructions[i].result))
          way.sites.push_back({id, i});
      }
      if (id == end_.block) continue;
      for (BlockId target : block.terminator().targets) {
        if (std::ranges::count(blocks, target) == 0 ||
            view_.flow().Dominates(target, id))
          way.is_direct = false;
      }
    }
    return way;
  }

  bool IsClear(const Way& way) {
    return way.is_direct && std::ranges::all_of(way.sites, [&](CallSite site) {
             return behaviors_.OfInstruction(view_, site).is_total();
           });
  }

  bool Reads(const Instruction& instruction) const {
    std::optional<Std> callee = bodies_.calls().CalleeOf(instruction);
    return instruction.Is(Op::kField) || callee == Std::kListIndex ||
           callee == Std::kListElement || callee == Std::kListGet ||
           callee == Std::kMapIndex || callee == Std::kMapGet;
  }

  // The object that a variable was read from, at any depth.
  Var HolderOf(Var var) const {
    while (view_.definitions()[var] != nullptr &&
           Reads(*view_.definitions()[var]))
      var = view_.definitions()[var]->arguments[0];
    return var;
  }

  // Fusing makes a closure live longer. What it holds is then shared, so an
  // update of that, as in `for v in filter(vs, v => not seen[v]) { seen =
  // set(seen, v, true) }`, would no longer be in place.
  bool KeepsFromUpdate(Var closure, std::vector<CallSite> sites) const {
    const Instruction* source = view_.definitions()[closure];
    if (source == nullptr || !source->Is(Op::kConstruct)) return false;
    absl::flat_hash_set<Var> held;
    for (Var capture : source->arguments) {
      const Instruction* made = view_.definitions()[capture];
      if (IsObject(function_.variables[capture]) &&
          (made == nullptr || !made->is_load()))
        held.insert(HolderOf(capture));
    }
    if (held.empty()) return false;
    for (BlockId id : chain_.walk_blocks) {
      for (int i = 0; i < function_.blocks[id].instructions.size(); ++i)
        sites.push_back({id, i});
    }
    return std::ranges::any_of(sites, [&](CallSite site) {
      const Instruction& use = view_.At(site);
      bool may_update =
          use.Is(Op::kJump) ||
          (use.result != kNoVar && IsObject(function_.variables[use.result]) &&
           !Reads(use) && !(use.Is(Op::kConstruct) && use.shape->is_closure()));
      return may_update && std::ranges::any_of(use.arguments, [&](Var it) {
               return IsObject(function_.variables[it]) &&
                      held.contains(HolderOf(it));
             });
    });
  }

  const FunctionView& view_;
  const Function& function_;
  Bodies& bodies_;
  Behaviors& behaviors_;
  Replays& replays_;

  // The chain that is being tried, where its loop begins, and its lists.
  Chain chain_;
  CallSite end_{};
  int stage_count_ = 0;
  absl::flat_hash_set<Var> fused_;
};

}  // namespace

std::optional<Chain> FindChain(const FunctionView& view, Bodies& bodies,
                               Behaviors& behaviors, Replays& replays) {
  return ChainFinder(view, bodies, behaviors, replays).Run();
}

}  // namespace dawn
