#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/std_calls.h"
#include "passes/optimize/steps/vacate.h"

namespace dawn {
namespace {

// These bound the searches, which keeps the step linear.
constexpr size_t kMaxSources = 64;
constexpr size_t kMaxBlocks = 200;
constexpr int kMaxRewrites = 16;

// Its arguments start with the container, the place and the new value.
bool IsStore(std::optional<Std> callee) {
  return callee == Std::kListSet || callee == Std::kMapInsert;
}

class Vacater {
 public:
  Vacater(const StdCalls& calls, Function& function)
      : calls_(calls),
        function_(function),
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
        std::optional<Std> callee = calls_.CalleeOf(store);
        if (!IsStore(callee) ||
            function_.variables[store.arguments[2]] != Layout::kRef)
          continue;
        // The stored value must be made from a load at the same place.
        std::vector<const Instruction*> sources = SourcesOf(store);
        auto load = std::find_if(sources.begin(), sources.end(),
                                 [&](const Instruction* source) {
                                   return IsLoadFor(*source, store);
                                 });
        if (load == sources.end() ||
            (callee == Std::kMapInsert && !CanShareSearch(store, **load)))
          continue;
        // The hole is made where nothing but the store can see it any more.
        std::optional<Place> place = FindPlace(store, **load, sources);
        if (!place) continue;
        if (callee == Std::kMapInsert) {
          VacateInMap(store, **load, *place);
        } else {
          VacateInList(store, *place);
        }
        return true;
      }
    }
    return false;
  }

 private:
  struct Place {
    BlockId block = kEntryBlock;
    int index = 0;
  };

  // A store at the same place cannot fail where this did not.
  bool IsLoadFor(const Instruction& call, const Instruction& store) const {
    std::optional<Std> callee = calls_.CalleeOf(call);
    return (callee == Std::kListIndex || callee == Std::kMapIndex ||
            callee == Std::kMapGet) &&
           call.arguments[0] == store.arguments[0] &&
           call.arguments[1] == store.arguments[1];
  }

  // The part of a map's load that reads at a position.
  Symbol ReaderOf(const Instruction& load) const {
    return calls_.PartOf(load, calls_.CalleeOf(load) == Std::kMapIndex
                                   ? Std::kMapIndexAt
                                   : Std::kMapLookupAt);
  }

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
    // It is of use right after the load, or right before a call that may update
    // what was loaded. With no such call there is nothing to gain.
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

  // Whether no path from the place uses the container, but for the store.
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

  // Whether two dictionaries are built alike.
  bool AreAlike(Var a, Var b, int& budget) const {
    if (a == b) return true;
    const Instruction* first = definitions_[a];
    const Instruction* second = definitions_[b];
    return budget-- > 0 && first != nullptr && second != nullptr &&
           first->Is(Op::kCall) && second->Is(Op::kCall) &&
           first->function == second->function &&
           absl::c_equal(first->arguments, second->arguments,
                         [&](Var x, Var y) { return AreAlike(x, y, budget); });
  }

  // An opaque key and its target may each have an `Eq` and a `Hash`. A program
  // that was linked with another std may lack the parts of a search.
  bool CanShareSearch(const Instruction& store, const Instruction& load) const {
    int budget = kMaxSources;
    return !calls_.PartOf(load, Std::kMapPlaceOf).empty() &&
           !ReaderOf(load).empty() &&
           !calls_.PartOf(store, Std::kMapBindAt).empty() &&
           AreAlike(load.arguments[2], store.arguments[3], budget) &&
           AreAlike(load.arguments[3], store.arguments[4], budget);
  }

  // `place` stays with the instruction that was there.
  Var InsertBefore(Place& place, Layout layout, Instruction instruction) {
    instruction.result = function_.NewVar(layout);
    std::vector<Instruction>& all = function_.blocks[place.block].instructions;
    auto inserted =
        all.insert(all.begin() + place.index, std::move(instruction));
    ++place.index;
    return inserted->result;
  }

  Var LoadBefore(Place& place, Constant constant) {
    return InsertBefore(place, constant->layout,
                        {.op = Op::kConstant, .constant = constant});
  }

  Var UndefinedBefore(Place& place) {
    return InsertBefore(place, Layout::kRef, {.op = Op::kUndefined});
  }

  // Defines `result` as the update of a container on the backends where
  // vacating can help, and as the container itself on the others.
  void UpdateBefore(Place place, Instruction update, Var result) {
    CoreBuilder build(function_);
    build.set_line(update.line);
    BlockId yes = function_.NewBlock();
    BlockId no = function_.NewBlock();
    BlockId rest = function_.NewBlock();
    std::vector<Instruction>& before =
        function_.blocks[place.block].instructions;
    function_.blocks[rest] = {{result},
                              {before.begin() + place.index, before.end()}};
    before.resize(place.index);
    build.MoveTo(place.block);
    build.Branch(build.Prim(Primitive::kObjectIsCounted, {}), yes, no);
    build.MoveTo(no);
    build.Jump(rest, {update.arguments[0]});
    build.MoveTo(yes);
    build.Jump(rest, {build.Define(Layout::kRef, std::move(update))});
  }

  void VacateInList(Instruction& store, Place place) {
    Instruction early = store;
    Var emptied = function_.NewVar(Layout::kRef);
    store.arguments[0] = emptied;
    early.arguments[2] = UndefinedBefore(place);
    UpdateBefore(place, std::move(early), emptied);
  }

  // The hole is made and filled at the position that the load found. So no
  // `Eq` or `Hash` is called more often, and none can leave the hole behind.
  // The edits go from last to first, which keeps the places valid.
  void VacateInMap(Instruction& store, Instruction load, Place place) {
    // A dictionary follows the arguments for each of a part's bounds.
    auto call = [&](Symbol part, Vars arguments) {
      return Instruction{.op = Op::kCall,
                         .arguments = std::move(arguments),
                         .function = part,
                         .line = load.line};
    };
    Symbol bind = calls_.PartOf(store, Std::kMapBindAt);
    Var position = function_.NewVar(Layout::kInt);
    Var emptied = function_.NewVar(Layout::kRef);
    Var refilled = function_.NewVar(Layout::kRef);
    store.arguments[0] = refilled;
    auto set = [&](Place at, Var map, Var value, Var result) {
      Var no_code = LoadBefore(at, IntConstant(0));
      Var only_in_place = LoadBefore(at, ByteConstant(1));
      UpdateBefore(at,
                   call(bind, {map, no_code, position, load.arguments[1], value,
                               only_in_place, load.arguments[2]}),
                   result);
    };
    // Fill the hole right before the store, which then finds the map whole.
    set(places_[store.result], emptied, store.arguments[2], refilled);
    Var hole = UndefinedBefore(place);
    set(place, load.arguments[0], hole, emptied);

    // Split the load into a search, and a read at the position that it finds.
    Instruction search =
        call(calls_.PartOf(load, Std::kMapPlaceOf),
             {load.arguments.begin(), load.arguments.begin() + 4});
    search.result = position;
    Instruction read = call(ReaderOf(load), load.arguments);
    read.arguments.insert(read.arguments.begin() + 2, position);
    read.result = load.result;
    auto [block, index] = places_[load.result];
    std::vector<Instruction>& all = function_.blocks[block].instructions;
    all[index] = std::move(read);
    all.insert(all.begin() + index, std::move(search));
  }

  const StdCalls& calls_;
  Function& function_;
  ControlFlow flow_;
  std::vector<const Instruction*> definitions_;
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
  int rewrites = 0;
  while (rewrites < kMaxRewrites && Vacater(calls, function).Run()) ++rewrites;
  return rewrites > 0;
}

}  // namespace dawn
