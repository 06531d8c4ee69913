#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/std_calls.h"
#include "passes/optimize/steps/vacate.h"

namespace dawn {
namespace {

// These bound the searches, which keeps the step linear.
constexpr size_t kMaxSources = 100;
constexpr size_t kMaxBlocks = 200;
constexpr int kMaxRewrites = 32;

// Its arguments start with the container, the index or key, and the new value.
bool IsStore(std::optional<Std> callee) {
  return callee == Std::kListSet || callee == Std::kMapInsert ||
         callee == Std::kMapBindFound;
}

class Vacater {
 public:
  // `done` has the results of the stores that were looked at.
  Vacater(const StdCalls& calls, Function& function,
          absl::flat_hash_set<Var>& done)
      : calls_(calls),
        function_(function),
        done_(done),
        flow_(function),
        definitions_(FindDefinitions(function)),
        uses_(CountUses(function)),
        places_(function.variables.size()) {
    for (BlockId id : flow_.order()) {
      const Block& block = function.blocks[id];
      for (int i = 0; i < block.parameters.size(); ++i)
        places_[block.parameters[i]] = {
            id, i - static_cast<int>(block.parameters.size())};
      for (int i = 0; i < block.instructions.size(); ++i) {
        if (block.instructions[i].result != kNoVar)
          places_[block.instructions[i].result] = {id, i};
      }
    }
  }

  // Makes at most one hole, after which this object is stale.
  bool Run() {
    for (BlockId id : flow_.order()) {
      for (const Instruction& store : function_.blocks[id].instructions) {
        if (!IsStore(calls_.CalleeOf(store)) ||
            !HoldsReference(function_.variables[store.arguments[2]]) ||
            !CanMakeHole(store) || !done_.insert(store.result).second)
          continue;
        // There is a gain only if the value is an update of what was loaded.
        Sources sources = SourcesOf(store);
        if (sources.updates.empty()) continue;
        for (const Instruction* load : sources.loads) {
          if (VacateAfter(*load, store, sources)) return true;
        }
        if (VacateAtStore(store, sources)) return true;
      }
    }
    return false;
  }

 private:
  // The index of a block's parameter is negative.
  struct Place {
    BlockId block = kEntryBlock;
    int index = 0;
  };

  // Where a hole is made: at an index, or at what a search for a key has found.
  struct Slot {
    Var key;
    Var position = kNoVar;
    Var eq = kNoVar;
  };

  // What a stored value is made from.
  struct Sources {
    std::vector<const Instruction*> loads;
    // Those that may update in place what one of the loads gave.
    std::vector<const Instruction*> updates;
  };

  Instruction& At(Place place) {
    return function_.blocks[place.block].instructions[place.index];
  }

  bool Precedes(Place a, Place b) const {
    return a.block == b.block ? a.index < b.index
                              : flow_.Dominates(a.block, b.block);
  }

  bool IsLoad(const Instruction* source) const {
    return source != nullptr && (IsLoadOfElement(calls_.CalleeOf(*source)) ||
                                 IsLoadAtPlace(calls_.CalleeOf(*source)));
  }

  // The variables whose references `var` may hold.
  Vars InputsOf(Var var) const {
    if (definitions_[var] != nullptr) return definitions_[var]->arguments;
    auto [block, index] = places_[var];
    Vars inputs;
    for (BlockId from : flow_.predecessors(block)) {
      const Instruction& jump = function_.blocks[from].terminator();
      if (jump.Is(Op::kJump)) inputs.push_back(jump.arguments.end()[index]);
    }
    return inputs;
  }

  Sources SourcesOf(const Instruction& store) const {
    // Go back from the value as far as the loads.
    std::vector<Var> found = {store.arguments[2]};
    absl::flat_hash_map<Var, Vars> users = {{store.arguments[2], {}}};
    std::vector<Var> loaded;
    Sources sources;
    for (size_t i = 0; i < std::min(found.size(), kMaxSources); ++i) {
      Var var = found[i];
      if (IsLoad(definitions_[var])) {
        sources.loads.push_back(definitions_[var]);
        loaded.push_back(var);
        continue;
      }
      for (Var input : InputsOf(var)) {
        if (input == store.arguments[0] ||
            !HoldsReference(function_.variables[input]))
          continue;
        if (!users.contains(input)) found.push_back(input);
        users[input].push_back(var);
      }
    }
    // Then forward again, to what is made from a load.
    absl::flat_hash_set<Var> seen;
    for (size_t i = 0; i < loaded.size(); ++i) {
      for (Var user : users[loaded[i]]) {
        if (!seen.insert(user).second) continue;
        loaded.push_back(user);
        if (definitions_[user] != nullptr &&
            MayUpdateArguments(*definitions_[user]))
          sources.updates.push_back(definitions_[user]);
      }
    }
    return sources;
  }

  // Whether `store` replaces the element that `load` read. An opaque key and
  // its target may each have an `Eq` and a `Hash`, so those must be equal too.
  bool Replaces(const Instruction& store, const Instruction& load) const {
    std::optional<Std> callee = calls_.CalleeOf(store);
    if (!IsStore(callee) || store.arguments[0] != load.arguments[0])
      return false;
    auto are_equal = [&](int in_store, int in_load) {
      return in_load < load.arguments.size() &&
             AreEqual(store.arguments[in_store], load.arguments[in_load],
                      definitions_);
    };
    if (callee == Std::kListSet) return are_equal(1, 1);
    if (!IsLoadAtPlace(calls_.CalleeOf(load))) return false;
    if (callee == Std::kMapBindFound)
      return store.arguments[3] == load.arguments[2];
    return are_equal(1, 1) && are_equal(3, 3) && are_equal(4, 4);
  }

  // The results of the stores that would fill a hole made at `from`. Nothing
  // unless each path from there uses the container at most once, in such a
  // store.
  std::optional<Vars> FindFillers(
      Var container, Place from,
      absl::FunctionRef<bool(const Instruction&)> fills) const {
    Vars fillers;
    // With whether the path has had its store.
    std::vector<std::pair<Place, bool>> pending = {{from, false}};
    absl::flat_hash_set<std::pair<BlockId, bool>> seen;
    while (!pending.empty()) {
      auto [place, is_filled] = pending.back();
      pending.pop_back();
      const Block& block = function_.blocks[place.block];
      for (const Instruction& use :
           std::span(block.instructions).subspan(place.index)) {
        auto count = std::ranges::count(use.arguments, container);
        if (count == 0) continue;
        if (count > 1 || is_filled || !fills(use) ||
            Precedes(places_[use.result], from) ||
            !flow_.Dominates(from.block, place.block))
          return std::nullopt;
        fillers.push_back(use.result);
        is_filled = true;
      }
      for (BlockId target : block.terminator().targets) {
        // Past its definition the variable is another value.
        if (target == places_[container].block) continue;
        if (target == from.block) return std::nullopt;
        if (seen.insert({target, is_filled}).second)
          pending.push_back({{target, 0}, is_filled});
      }
      if (seen.size() > kMaxBlocks) return std::nullopt;
    }
    return fillers;
  }

  // Makes the hole right after the load, or else right before an update: at the
  // first of these places from which nothing but a store can see it.
  bool VacateAfter(const Instruction& load, const Instruction& store,
                   const Sources& sources) {
    Place start = places_[load.result];
    Place end = places_[store.result];
    // A hole at the store's own index is right whatever `last` has read.
    bool is_last = calls_.CalleeOf(load) == Std::kListLast &&
                   calls_.CalleeOf(store) == Std::kListSet &&
                   load.arguments[0] == store.arguments[0];
    const Instruction& model = is_last ? store : load;
    if (!Precedes(start, end) || !Replaces(store, model)) return false;
    Slot slot{model.arguments[1]};
    if (IsLoadAtPlace(calls_.CalleeOf(load)))
      slot = {load.arguments[1], load.arguments[2], load.arguments[3]};
    std::vector<Place> candidates = {{start.block, start.index + 1}};
    for (const Instruction* update : sources.updates) {
      Place place = places_[update->result];
      if (Precedes(start, place) && Precedes(place, end))
        candidates.push_back(place);
    }
    std::ranges::sort(candidates,
                      [&](Place a, Place b) { return Precedes(a, b); });
    for (Place place : candidates) {
      if (!Precedes(places_[slot.key], place)) continue;
      std::optional<Vars> fillers = FindFillers(
          store.arguments[0], place,
          [&](const Instruction& use) { return Replaces(use, model); });
      if (!fillers || std::ranges::count(*fillers, store.result) == 0) continue;
      MakeHole(place, store, slot, *fillers);
      return true;
    }
    return false;
  }

  // Adds to `chain`, in order, the updates that `var` is made by and that can
  // wait for its one use: no program can tell when they run.
  void AddDelayable(Var var, const Instruction& store, const Sources& sources,
                    Vars& chain) const {
    const Instruction* source = definitions_[var];
    if (source == nullptr || uses_[var] != 1 ||
        std::ranges::count(source->arguments, store.arguments[0]) > 0 ||
        !(source->Is(Op::kConstruct) ||
          IsAppend(*source, calls_.CalleeOf(*source))))
      return;
    for (BlockId id = places_[store.result].block; id != places_[var].block;
         id = flow_.dominator(id)) {
      if (IsLoopHeader(flow_, id)) return;
    }
    size_t before = chain.size();
    for (Var argument : source->arguments)
      AddDelayable(argument, store, sources, chain);
    if (chain.size() > before ||
        std::ranges::count(sources.updates, source) > 0)
      chain.push_back(var);
  }

  // The load may be in a branch, or of a container that was itself loaded
  // twice. Then the updates move down to the store, and the hole is made at the
  // store's own place, right before them.
  bool VacateAtStore(Instruction store, const Sources& sources) {
    Vars chain;
    AddDelayable(store.arguments[2], store, sources, chain);
    std::optional<Std> callee = calls_.CalleeOf(store);
    std::optional<Instruction> search =
        callee == Std::kMapInsert ? calls_.SearchOf(store) : std::nullopt;
    Place place = places_[store.result];
    if (chain.empty() || (callee == Std::kMapInsert && !search) ||
        !FindFillers(store.arguments[0], place, [&](const Instruction& use) {
          return use.result == store.result;
        }))
      return false;

    std::vector<Instruction> moved;
    if (search) {
      search->result = function_.NewVar(Layout::kInt);
      calls_.GivePlace(store, search->result);
      moved.push_back(*search);
    }
    for (Var var : chain) moved.push_back(*definitions_[var]);
    moved.push_back(store);
    chain.push_back(store.result);
    // What is left in their place is dead, and keeps the other places valid.
    for (Var var : chain)
      At(places_[var]) = {.op = Op::kUndefined,
                          .result = function_.NewVar(Layout::kByte)};
    std::vector<Instruction>& all = function_.blocks[place.block].instructions;
    all.insert(all.begin() + place.index, moved.begin(), moved.end());
    places_[store.result].index += static_cast<int>(moved.size()) - 1;
    if (search) ++place.index;
    Slot slot{store.arguments[1]};
    if (callee != Std::kListSet)
      slot = {store.arguments[1], store.arguments[3], store.arguments[4]};
    MakeHole(place, store, slot, {store.result});
    return true;
  }

  // A program that was linked with another std may lack the part for that.
  bool CanMakeHole(const Instruction& store) const {
    return calls_.CalleeOf(store) == Std::kListSet ||
           !calls_.PartOf(store, Std::kMapBindAt).empty();
  }

  // Splits the block at `place`, to define `result` as an update of `container`
  // where the test holds, and as the container itself elsewhere.
  void UpdateBefore(Place place, Var container, Var result,
                    absl::FunctionRef<Var(CoreBuilder&)> test,
                    absl::FunctionRef<Var(CoreBuilder&)> update) {
    CoreBuilder build(function_);
    build.set_line(At(place).line);
    BlockId yes = function_.NewBlock();
    BlockId no = function_.NewBlock();
    BlockId rest = function_.NewBlock();
    std::vector<Instruction>& before =
        function_.blocks[place.block].instructions;
    function_.blocks[rest] = {{result},
                              {before.begin() + place.index, before.end()}};
    before.resize(place.index);
    build.MoveTo(place.block);
    build.Branch(test(build), yes, no);
    build.MoveTo(no);
    build.Jump(rest, {container});
    build.MoveTo(yes);
    build.Jump(rest, {update(build)});
  }

  // A map's hole is made and filled at a position that is known already. So no
  // `Eq` or `Hash` is called more often, and none can leave the hole open.
  void MakeHole(Place place, Instruction store, Slot slot,
                const Vars& fillers) {
    Var container = store.arguments[0];
    Layout layout = function_.variables[container];
    Layout element = function_.variables[store.arguments[2]];
    Var emptied = function_.NewVar(layout);
    auto set_in_map = [&](Place at, Var map, Var value, Var result) {
      UpdateBefore(
          at, map, result,
          [](CoreBuilder& build) {
            return build.Prim(Primitive::kObjectIsCounted, {});
          },
          [&](CoreBuilder& build) {
            return build.Call(
                calls_.PartOf(store, Std::kMapBindAt), layout,
                {map, build.Load(IntConstant(0)), slot.position, slot.key,
                 value == kNoVar ? build.Undefined(element) : value,
                 /*only_in_place=*/build.Load(ByteConstant(1)), slot.eq});
          });
    };

    // The edits go from last to first, which keeps the places valid.
    for (Var result : fillers) {
      done_.insert(result);
      Instruction& filler = At(places_[result]);
      filler.arguments[0] = emptied;
      if (calls_.CalleeOf(filler) != Std::kMapInsert) continue;
      // It searches again, so it must find the map whole.
      Var refilled = filler.arguments[0] = function_.NewVar(layout);
      set_in_map(places_[result], emptied, filler.arguments[2], refilled);
    }
    if (slot.position != kNoVar)
      return set_in_map(place, container, kNoVar, emptied);
    // This also tests that the list is an array.
    UpdateBefore(
        place, container, emptied,
        [&](CoreBuilder& build) {
          return build.Prim(
              Primitive::kIntWithin,
              {slot.key, build.Prim(Primitive::kObjectLength, {container})});
        },
        [&](CoreBuilder& build) {
          return build.Prim(Primitive::kArrayVacate, {container, slot.key},
                            {element});
        });
  }

  const StdCalls& calls_;
  Function& function_;
  absl::flat_hash_set<Var>& done_;
  ControlFlow flow_;
  std::vector<const Instruction*> definitions_;
  std::vector<int> uses_;
  // Of each variable's definition.
  std::vector<Place> places_;
};

}  // namespace

bool VacateElements(const StdCalls& calls, Function& function) {
  bool has_store =
      std::ranges::any_of(function.blocks, [&](const Block& block) {
        return std::ranges::any_of(
            block.instructions,
            [&](const Instruction& it) { return IsStore(calls.CalleeOf(it)); });
      });
  if (!has_store) return false;
  absl::flat_hash_set<Var> done;
  int rewrites = 0;
  while (rewrites < kMaxRewrites && Vacater(calls, function, done).Run())
    ++rewrites;
  return rewrites > 0;
}

}  // namespace dawn
