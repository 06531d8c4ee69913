#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/control_flow.h"
#include "passes/lib/core_builder.h"
#include "passes/optimize/std_calls.h"
#include "passes/optimize/steps.h"
#include "passes/optimize/vacate.h"

namespace dawn {
namespace {

// These bound the searches, which keeps the step linear.
constexpr size_t kMaxSources = 64;
constexpr size_t kMaxBlocks = 200;
constexpr int kMaxRewrites = 16;

// Its arguments start with the container, the place and the new value.
bool IsStore(const Instruction& call) {
  return SetsInList(call) || CallsStd(call, "map.insert");
}

// A store at the same place cannot fail where this did not.
bool IsLoadFor(const Instruction& call, const Instruction& store) {
  return (IndexesList(call) || ReadsMap(call)) &&
         call.arguments[0] == store.arguments[0] &&
         call.arguments[1] == store.arguments[1];
}

class Vacater {
 public:
  explicit Vacater(Function& function)
      : function_(function),
        flow_(function),
        definitions_(FindDefinitions(function)),
        places_(function.variables.size()) {
    for (BlockId id : flow_.order()) {
      const Block& block = function.blocks[id];
      for (int i = 0; i < block.parameters.size(); ++i)
        places_[block.parameters[i]] = {id, i};
      for (int i = 0; i < block.instructions.size(); ++i) {
        if (block.instructions[i].result != kNoVar)
          places_[block.instructions[i].result] = {id, i};
      }
    }
  }

  // Rewrites at most one store, after which this object is stale.
  bool Run() {
    for (BlockId id : flow_.order()) {
      for (Instruction& store : function_.blocks[id].instructions) {
        if (!IsStore(store) ||
            function_.variables[store.arguments[2]] != Layout::kRef)
          continue;
        std::vector<const Instruction*> sources = SourcesOf(store);
        auto load = std::find_if(sources.begin(), sources.end(),
                                 [&](const Instruction* source) {
                                   return IsLoadFor(*source, store);
                                 });
        if (load == sources.end()) continue;
        if (std::optional<Place> place = FindPlace(store, **load, sources)) {
          Vacate(store, **load, *place);
          return true;
        }
      }
    }
    return false;
  }

 private:
  struct Place {
    BlockId block = 0;
    int index = 0;
  };

  // The instructions from whose references the stored value may be made.
  std::vector<const Instruction*> SourcesOf(const Instruction& store) const {
    std::vector<const Instruction*> sources;
    Vars pending = {store.arguments[2]};
    absl::flat_hash_set<Var> seen = {store.arguments[0]};
    for (size_t i = 0; i < pending.size() && seen.size() < kMaxSources; ++i) {
      Var var = pending[i];
      if (function_.variables[var] != Layout::kRef || !seen.insert(var).second)
        continue;
      if (const Instruction* source = definitions_[var]) {
        sources.push_back(source);
        if (!IsLoadFor(*source, store))
          pending.insert(pending.end(), source->arguments.begin(),
                         source->arguments.end());
        continue;
      }
      for (BlockId from : flow_.predecessors(places_[var].block)) {
        const Instruction& jump = function_.blocks[from].terminator();
        if (jump.Is(Op::kJump))
          pending.push_back(jump.arguments[places_[var].index]);
      }
    }
    return sources;
  }

  bool Precedes(Place a, Place b) const {
    return a.block == b.block ? a.index < b.index
                              : flow_.Dominates(a.block, b.block);
  }

  // The first place after the load from which only the store uses the
  // container.
  std::optional<Place> FindPlace(
      const Instruction& store, const Instruction& load,
      const std::vector<const Instruction*>& sources) const {
    Place start = places_[load.result];
    Place end = places_[store.result];
    if (!Precedes(start, end)) return std::nullopt;
    std::vector<Place> candidates = {{start.block, start.index + 1}};
    std::vector<Place> updates;
    for (const Instruction* source : sources) {
      if (source == &load ||
          !(source->Is(Op::kCall) || source->Is(Op::kCallCode) ||
            source->Is(Op::kPrimitive)))
        continue;
      Place place = updates.emplace_back(places_[source->result]);
      if (Precedes(start, place) && Precedes(place, end))
        candidates.push_back(place);
    }
    if (updates.empty()) return std::nullopt;
    std::sort(candidates.begin(), candidates.end(),
              [&](Place a, Place b) { return Precedes(a, b); });
    for (Place place : candidates) {
      if (IsLastUse(store, place)) return place;
    }
    return std::nullopt;
  }

  bool IsLastUse(const Instruction& store, Place from) const {
    Var container = store.arguments[0];
    std::vector<Place> pending = {from};
    absl::flat_hash_set<BlockId> seen;
    // Past its definition the variable is another value.
    seen.insert(places_[container].block);
    while (!pending.empty()) {
      Place place = pending.back();
      pending.pop_back();
      const Block& block = function_.blocks[place.block];
      for (const Instruction& use :
           std::span(block.instructions).subspan(place.index)) {
        if (std::count(use.arguments.begin(), use.arguments.end(), container) >
            (&use == &store ? 1 : 0))
          return false;
      }
      for (BlockId target : block.terminator().targets) {
        if (target == from.block && !seen.contains(target)) return false;
        if (seen.insert(target).second) pending.push_back({target, 0});
      }
      if (seen.size() > kMaxBlocks) return false;
    }
    return true;
  }

  // Stores a filler first, on the backends where that can help.
  void Vacate(Instruction& store, const Instruction& load, Place place) {
    Instruction early = store;
    // The store's own dictionaries for the key may not be made yet.
    for (size_t i = 3; i < early.arguments.size(); ++i)
      early.arguments[i] = load.arguments[i - 1];
    Var emptied = store.arguments[0] = function_.NewVar(Layout::kRef);
    CoreBuilder build(function_);
    build.set_line(early.line);
    BlockId yes = function_.NewBlock();
    BlockId no = function_.NewBlock();
    BlockId rest = function_.NewBlock();
    std::vector<Instruction>& before =
        function_.blocks[place.block].instructions;
    function_.blocks[rest] = {{emptied},
                              {before.begin() + place.index, before.end()}};
    before.resize(place.index);
    build.MoveTo(place.block);
    build.Branch(build.Prim(Primitive::kObjectIsCounted, {}), yes, no);
    build.MoveTo(no);
    build.Jump(rest, {early.arguments[0]});
    build.MoveTo(yes);
    early.arguments[2] = build.Load(FillerConstant(Layout::kRef));
    build.Jump(rest, {build.Define(Layout::kRef, early)});
  }

  Function& function_;
  ControlFlow flow_;
  std::vector<const Instruction*> definitions_;
  // Of each variable's definition.
  std::vector<Place> places_;
};

}  // namespace

void VacateElements(Function& function) {
  bool has_store = std::any_of(
      function.blocks.begin(), function.blocks.end(), [](const Block& block) {
        return std::any_of(block.instructions.begin(), block.instructions.end(),
                           IsStore);
      });
  for (int i = 0; has_store && i < kMaxRewrites; ++i)
    has_store = Vacater(function).Run();
}

}  // namespace dawn
