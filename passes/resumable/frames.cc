#include "passes/resumable/frames.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/suspension.h"
#include "passes/lib/core/batch_liveness.h"
#include "passes/lib/core/core_builder.h"
#include "passes/lib/core/liveness.h"
#include "passes/lib/core/spill.h"

namespace dawn {
namespace {

// A call after which the function may have to save its frame.
struct Site {
  // Runs when the call comes back suspended.
  BlockId saving;
  // Where the call's result goes, and for a TRY what it raises.
  BlockId returned;
  BlockId raised = kNoBlock;
  // The variables that are read after the call, and the object that saves them.
  Vars live;
  Shape shape = nullptr;
};

// Loads each constant in every block that uses it, so that none is saved.
void LocalizeLoads(Function& function) {
  absl::flat_hash_map<Var, Instruction> loads;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.is_load()) loads[instruction.result] = instruction;
    }
  }
  CoreBuilder build(function);
  for (BlockId block = kEntryBlock; block < function.blocks.size(); ++block) {
    absl::flat_hash_map<Var, Var> copies;
    for (Instruction& instruction : build.Reopen(block)) {
      if (instruction.is_load()) continue;
      for (Var& argument : instruction.arguments) {
        auto load = loads.find(argument);
        if (load == loads.end()) continue;
        auto [copy, is_new] = copies.try_emplace(argument);
        if (is_new)
          copy->second =
              build.Define(function.variables[argument], load->second);
        argument = copy->second;
      }
      build.Add(std::move(instruction));
    }
  }
}

// The variables that some site must save.
struct Saved {
  std::vector<bool> includes;
  // How often they would be named: at the sites, and on the way to each join.
  int64_t cost = 0;
};

Saved FindSaved(const Function& function, const std::vector<Site>& sites) {
  std::vector<bool> is_resumed(function.blocks.size());
  for (const Site& site : sites) {
    is_resumed[site.returned] = true;
    if (site.raised >= 0) is_resumed[site.raised] = true;
  }
  ControlFlow flow(function);
  BatchLiveness live(function, flow);
  Saved saved{std::vector<bool>(function.variables.size())};
  std::vector<Var> all = live.Crossing([](Var) { return true; });
  live.ForEachBatch(all, [&](std::span<const Var> batch) {
    BatchLiveness::Bits bits = 0;
    for (BlockId block : live.blocks()) {
      if (is_resumed[block]) bits |= live.in(block);
    }
    for (size_t i = 0; i < batch.size(); ++i)
      saved.includes[batch[i]] = (bits >> i & 1) != 0;
    for (BlockId block : live.blocks()) {
      int64_t edges = std::ssize(flow.predecessors(block));
      if (is_resumed[block] || edges > 1)
        saved.cost += edges * std::popcount(live.in(block)&bits);
    }
  });
  return saved;
}

// The liveness of what the sites save, which is first spilled if that would
// cost too much.
Liveness PlanSaving(Function& function, const std::vector<Site>& sites) {
  LocalizeLoads(function);
  Saved saved = FindSaved(function, sites);
  auto is_saved = [&](Var var) -> bool { return saved.includes[var]; };
  if (saved.cost > GrowthBudget(function) / 2) {
    Spill(function, is_saved);
    saved = FindSaved(function, sites);
  }
  return {function, ControlFlow(function), is_saved};
}

// Adds the test after each call that can suspend. A tail call needs none, as it
// has nothing to save.
class SiteFinder {
 public:
  SiteFinder(Function& function, const Suspenders& suspenders)
      : function_(function), suspenders_(suspenders), build_(function) {}

  std::vector<Site> Run() {
    // Find the tail calls first, as the rewrite below moves instructions.
    absl::flat_hash_set<Var> tail_results;
    for (const Block& block : function_.blocks) {
      size_t size = block.instructions.size();
      // A callee that never gives a result still returns to suspend.
      if (size > 1 && !block.terminator().Is(Op::kUnreachable) &&
          IsInTailPosition(function_, block, size - 2))
        tail_results.insert(block.instructions[size - 2].result);
    }
    for (BlockId block = kEntryBlock,
                 count = static_cast<BlockId>(function_.blocks.size());
         block < count; ++block) {
      for (Instruction& instruction : build_.Reopen(block)) {
        build_.set_line(instruction.line);
        bool can_suspend = suspenders_.CanSuspend(instruction, function_);
        // `suspend` starts a suspension, and then counts as a call that came
        // back suspended. Its real result arrives through the twin.
        if (instruction.Is(Primitive::kSuspend)) {
          build_.Prim(Primitive::kSuspensionSet, instruction.arguments);
          instruction = {.op = Op::kUndefined, .result = instruction.result};
        }
        if (!can_suspend || tail_results.contains(instruction.result)) {
          build_.Add(std::move(instruction));
        } else if (instruction.Is(Op::kTry)) {
          AddTry(std::move(instruction));
        } else {
          AddCall(std::move(instruction));
        }
      }
    }
    return sites_;
  }

 private:
  // Continues at `returned` with `value`, unless the call was suspended.
  void TestSuspension(Var value, BlockId returned, BlockId raised) {
    sites_.push_back({function_.NewBlock(), returned, raised});
    BlockId running = function_.NewBlock();
    build_.Branch(build_.Prim(Primitive::kSuspensionPending, {}),
                  sites_.back().saving, running);
    // A stand-in, until liveness can tell `SaveFrames` what to save.
    build_.MoveTo(sites_.back().saving);
    build_.Add({.op = Op::kUnreachable});
    build_.MoveTo(running);
    build_.Jump(returned, {value});
  }

  // The call's result becomes the parameter of a new block, which the twin can
  // enter with the value that the function is resumed with.
  void AddCall(Instruction call) {
    BlockId returned = function_.NewBlock();
    function_.blocks[returned].parameters = {call.result};
    Layout layout = function_.variables[call.result];
    TestSuspension(build_.Define(layout, std::move(call)), returned, kNoBlock);
    build_.MoveTo(returned);
  }

  // Nothing else may enter a TRY's targets, so it gets new ones.
  void AddTry(Instruction attempt) {
    BlockId returned = attempt.targets[0];
    BlockId raised = attempt.targets[1];
    attempt.targets = {function_.NewBlock(), function_.NewBlock()};
    build_.Add(attempt);
    build_.MoveTo(attempt.targets[1]);
    build_.Jump(raised,
                {build_.AddParameter(attempt.targets[1], Layout::kRef)});
    build_.MoveTo(attempt.targets[0]);
    Layout layout =
        function_.variables[function_.blocks[returned].parameters[0]];
    TestSuspension(build_.AddParameter(attempt.targets[0], layout), returned,
                   raised);
  }

  Function& function_;
  const Suspenders& suspenders_;
  CoreBuilder build_;
  std::vector<Site> sites_;
};

// Writes the block that puts (twin, saved variables) in front of the frames
// that the callees have added, and returns what the caller will not read.
BlockId AddLeaving(Function& function, Symbol twin) {
  CoreBuilder build(function);
  build.set_line(function.location.line);
  build.MoveTo(function.NewBlock());
  Vars link = {build.Load(ObjectConstant(BareClosure(), {CodeConstant(twin)})),
               build.AddParameter(build.block(), Layout::kRef),
               build.Prim(Primitive::kSuspensionTake, {})};
  build.Prim(Primitive::kSuspensionSet,
             {build.Construct(SuspensionLink(), link)});
  build.Return(build.Undefined(function.result));
  return build.block();
}

// Fills each site's saving block.
void SaveFrames(Function& function, const Liveness& liveness,
                std::vector<Site>& sites, BlockId leaving) {
  CoreBuilder build(function);
  for (int i = 0; i < sites.size(); ++i) {
    Site& site = sites[i];
    // Save what is live on either way out of the call.
    const Vars& on_return = liveness.in[site.returned];
    const Vars& on_raise =
        site.raised < 0 ? on_return : liveness.in[site.raised];
    std::set_union(on_return.begin(), on_return.end(), on_raise.begin(),
                   on_raise.end(), std::back_inserter(site.live));
    build.Reopen(site.saving);
    // The object's tag is the site's number, so the twin knows where to go on.
    // Only a closure may hold a code label, so a label is wrapped in one.
    ShapeData shape{Symbol("saved"), i};
    Vars fields;
    for (Var var : site.live) {
      fields.push_back(
          function.variables[var] == Layout::kCode ? Box(var, build) : var);
      shape.fields.push_back(function.variables[fields.back()]);
    }
    site.shape = Intern(std::move(shape));
    build.Jump(leaving,
               {fields.empty() ? build.Load(ObjectConstant(site.shape, {}))
                               : build.Construct(site.shape, fields)});
  }
}

// Turns a copy of the function into its twin. Entering in the middle leaves the
// saved variables undefined, so each block that has several ways in takes those
// that are live as parameters.
class TwinWriter {
 public:
  TwinWriter(Function& twin, const std::vector<Site>& sites, BlockId leaving)
      : twin_(twin),
        sites_(sites),
        leaving_(leaving),
        build_(twin),
        flow_(twin),
        is_saved_(SavedByAny(twin, sites)),
        liveness_(twin, flow_, [&](Var var) -> bool { return is_saved_[var]; }),
        incoming_(twin.blocks.size()),
        is_join_(twin.blocks.size()),
        current_(twin.variables.size()) {}

  void Run() {
    // A block is a join if two paths meet there, or if the new entry enters it.
    for (BlockId block : flow_.order())
      is_join_[block] = flow_.predecessors(block).size() > 1;
    for (const Site& site : sites_) {
      is_join_[site.returned] = true;
      if (site.raised >= 0) is_join_[site.raised] = true;
    }
    // Restore single assignment, each block after those that must precede it.
    for (BlockId block : flow_.order()) Rename(block);
    // Replace the entry. `Compact` drops what only the old one reached.
    twin_.blocks[0] = {};
    WriteEntry();
    twin_.result = Layout::kRef;
    Compact(twin_);
  }

 private:
  static std::vector<bool> SavedByAny(const Function& function,
                                      const std::vector<Site>& sites) {
    std::vector<bool> is_saved(function.variables.size());
    for (const Site& site : sites) {
      for (Var var : site.live) is_saved[var] = true;
    }
    return is_saved;
  }

  Vars LiveInto(BlockId block) const {
    Vars values;
    for (Var var : liveness_.in[block]) values.push_back(current_[var]);
    return values;
  }

  void JumpTo(BlockId target, Vars arguments) {
    for (Var value : LiveInto(target)) arguments.push_back(value);
    build_.Jump(target, std::move(arguments));
  }

  void Rename(BlockId block) {
    // A join gets a fresh parameter for each live variable. Any other block
    // takes the names that its one predecessor had.
    for (Var parameter : twin_.blocks[block].parameters)
      current_[parameter] = parameter;
    for (size_t i = 0; i < liveness_.in[block].size(); ++i) {
      Var var = liveness_.in[block][i];
      current_[var] = is_join_[block]
                          ? build_.AddParameter(block, twin_.variables[var])
                          : incoming_[block][i];
    }
    for (Instruction& instruction : build_.Reopen(block)) {
      build_.set_line(instruction.line);
      for (Var& argument : instruction.arguments) argument = current_[argument];
      if (instruction.result != kNoVar)
        current_[instruction.result] = instruction.result;
      // All twins have one signature, so the result is boxed.
      if (instruction.Is(Op::kReturn))
        instruction.arguments[0] = block == leaving_
                                       ? build_.Undefined(Layout::kRef)
                                       : Box(instruction.arguments[0], build_);
      // Pass the live variables along each edge. Only a jump has arguments, so
      // a branch to a join goes through a new block.
      for (BlockId& target : instruction.targets) {
        if (!is_join_[target]) {
          incoming_[target] = LiveInto(target);
        } else if (instruction.Is(Op::kJump)) {
          for (Var value : LiveInto(target))
            instruction.arguments.push_back(value);
        } else {
          build_.MoveTo(twin_.NewBlock());
          JumpTo(std::exchange(target, build_.block()), {});
          build_.MoveTo(block);
        }
      }
      build_.Add(std::move(instruction));
    }
  }

  // The twin is called as a function value, with its closure, the saved
  // variables, the call's boxed outcome, whether that is a failure, and a pack.
  void WriteEntry() {
    build_.MoveTo(kEntryBlock);
    build_.set_line(twin_.location.line);
    build_.AddParameter(kEntryBlock, Layout::kRef);
    Var saved = build_.AddParameter(kEntryBlock, Layout::kRef);
    Var value = build_.AddParameter(kEntryBlock, Layout::kRef);
    Var is_failure = build_.AddParameter(kEntryBlock, Layout::kByte);
    build_.AddParameter(kEntryBlock, Layout::kRef);
    // Go on as if the call had just returned the value, or had raised it.
    BlockId failed = twin_.NewBlock();
    BlockId returned = twin_.NewBlock();
    build_.Branch(is_failure, failed, returned);
    build_.MoveTo(returned);
    for (auto [site, block] : Choose(saved, /*is_failure=*/false)) {
      build_.MoveTo(block);
      Restore(*site, saved);
      Var result = twin_.blocks[site->returned].parameters[0];
      JumpTo(site->returned, {Unbox(value, twin_.variables[result], build_)});
    }
    build_.MoveTo(failed);
    for (auto [site, block] : Choose(saved, /*is_failure=*/true)) {
      build_.MoveTo(block);
      if (site == nullptr) {
        build_.Add({.op = Op::kRaise, .arguments = {value}});
        continue;
      }
      Restore(*site, saved);
      JumpTo(site->raised, {value});
    }
  }

  // Switches on the tag of the saved object, and gives each site's block. The
  // sites that catch no failure share one block for it, which has no site.
  std::vector<std::pair<const Site*, BlockId>> Choose(Var saved,
                                                      bool is_failure) {
    std::vector<std::pair<const Site*, BlockId>> cases;
    for (const Site& site : sites_) {
      if (!is_failure || site.raised >= 0)
        cases.emplace_back(&site, build_.block());
    }
    if (cases.size() < sites_.size())
      cases.emplace_back(nullptr, build_.block());
    if (cases.size() == 1) return cases;
    Instruction choice{
        .op = Op::kSwitch,
        .arguments = {build_.Define(Layout::kInt,
                                    {.op = Op::kTag, .arguments = {saved}})}};
    for (auto& [site, block] : cases) {
      choice.targets.push_back(block = twin_.NewBlock());
      if (choice.targets.size() < cases.size())
        choice.numbers.push_back(site->shape->tag);
    }
    build_.Add(std::move(choice));
    return cases;
  }

  void Restore(const Site& site, Var saved) {
    for (int i = 0; i < site.live.size(); ++i) {
      Var field = build_.Field(site.shape, saved, i);
      current_[site.live[i]] = twin_.variables[site.live[i]] == Layout::kCode
                                   ? Unbox(field, Layout::kCode, build_)
                                   : field;
    }
  }

  Function& twin_;
  const std::vector<Site>& sites_;
  BlockId leaving_;
  CoreBuilder build_;
  ControlFlow flow_;
  std::vector<bool> is_saved_;
  Liveness liveness_;
  // For a block with one way in: the values of its live variables.
  std::vector<Vars> incoming_;
  std::vector<bool> is_join_;
  // What stands for each of the function's variables, in the block at hand.
  std::vector<Var> current_;
};

}  // namespace

void AddFrames(Function& function, const Suspenders& suspenders,
               CoreModule& program) {
  Compact(function);
  // First test after each call that can suspend, then save what is live there,
  // and last copy the result as the twin, so that it can be suspended again.
  std::vector<Site> sites = SiteFinder(function, suspenders).Run();
  if (sites.empty()) return;
  Symbol name = Suffixed(function.name, "$resume");
  Liveness liveness = PlanSaving(function, sites);
  BlockId leaving = AddLeaving(function, name);
  SaveFrames(function, liveness, sites, leaving);
  function.attributes.is_cold = false;
  Function twin = CopyOf(function, Derivation::kTwin, name);
  TwinWriter(twin, sites, leaving).Run();
  program.Add(std::move(twin));
}

}  // namespace dawn
