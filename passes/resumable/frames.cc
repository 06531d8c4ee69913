#include "passes/resumable/frames.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/suspension.h"
#include "passes/lib/core/liveness.h"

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

Liveness LivenessOf(const Function& function) {
  return {function, ControlFlow(function), [](Var) { return true; }};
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

// Fills each site's saving block.
void SaveFrames(Function& function, std::vector<Site>& sites, Symbol twin) {
  Liveness liveness = LivenessOf(function);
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
      fields.push_back(function.variables[var] == Layout::kCode
                           ? build.Construct(BareClosure(), {var})
                           : var);
      shape.fields.push_back(function.variables[fields.back()]);
    }
    site.shape = Intern(std::move(shape));
    // Put (twin, saved variables) in front of the frames that the callees have
    // added, and return a filler, which the caller will not read.
    Vars link = {
        build.Load(ObjectConstant(BareClosure(), {CodeConstant(twin)})),
        fields.empty() ? build.Load(ObjectConstant(site.shape, {}))
                       : build.Construct(site.shape, fields),
        build.Prim(Primitive::kSuspensionTake, {})};
    build.Prim(Primitive::kSuspensionSet,
               {build.Construct(SuspensionLink(), link)});
    build.Return(build.Undefined(function.result));
  }
}

// Turns a copy of the function into its twin. Entering in the middle leaves
// variables undefined, so each block that has several ways in takes its live
// variables as parameters.
class TwinWriter {
 public:
  TwinWriter(Function& twin, const std::vector<Site>& sites)
      : twin_(twin),
        sites_(sites),
        build_(twin),
        flow_(twin),
        liveness_(LivenessOf(twin)),
        incoming_(twin.blocks.size()),
        is_join_(twin.blocks.size()),
        is_saving_(twin.blocks.size()),
        current_(twin.variables.size()) {}

  void Run() {
    // A block is a join if two paths meet there, or if the new entry enters it.
    for (BlockId block : flow_.order())
      is_join_[block] = flow_.predecessors(block).size() > 1;
    for (const Site& site : sites_) {
      is_saving_[site.saving] = true;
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
        instruction.arguments[0] = is_saving_[block]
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
    // The tag of the saved object chooses the site. The last is the default.
    Instruction choice{
        .op = Op::kSwitch,
        .arguments = {build_.Define(Layout::kInt,
                                    {.op = Op::kTag, .arguments = {saved}})}};
    for (const Site& site : sites_) {
      choice.numbers.push_back(site.shape->tag);
      choice.targets.push_back(twin_.NewBlock());
      build_.MoveTo(choice.targets.back());
      Restore(site, saved, value, is_failure);
    }
    choice.numbers.pop_back();
    build_.MoveTo(kEntryBlock);
    if (sites_.size() == 1) return build_.Jump(choice.targets[0]);
    build_.Add(std::move(choice));
  }

  void Restore(const Site& site, Var saved, Var value, Var is_failure) {
    // Take the live variables back out.
    for (int i = 0; i < site.live.size(); ++i) {
      Var field = build_.Field(site.shape, saved, i);
      current_[site.live[i]] = twin_.variables[site.live[i]] == Layout::kCode
                                   ? build_.Field(BareClosure(), field, 0)
                                   : field;
    }
    // Go on as if the call had just returned the value, or had raised it.
    BlockId failed = twin_.NewBlock();
    BlockId returned = twin_.NewBlock();
    build_.Branch(is_failure, failed, returned);
    build_.MoveTo(returned);
    JumpTo(site.returned,
           {Unbox(value,
                  twin_.variables[twin_.blocks[site.returned].parameters[0]],
                  build_)});
    build_.MoveTo(failed);
    if (site.raised >= 0) return JumpTo(site.raised, {value});
    build_.Add({.op = Op::kRaise, .arguments = {value}});
  }

  Function& twin_;
  const std::vector<Site>& sites_;
  CoreBuilder build_;
  ControlFlow flow_;
  Liveness liveness_;
  // For a block with one way in: the values of its live variables.
  std::vector<Vars> incoming_;
  std::vector<bool> is_join_;
  std::vector<bool> is_saving_;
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
  SaveFrames(function, sites, name);
  function.attributes.is_cold = false;
  Function twin = CopyOf(function, Derivation::kTwin, name);
  TwinWriter(twin, sites).Run();
  program.Add(std::move(twin));
}

Var Box(Var value, CoreBuilder& build) {
  Layout layout = build.function().variables[value];
  return layout == Layout::kRef
             ? value
             : build.Prim(Primitive::kCellNew, {value}, {layout});
}

Var Unbox(Var boxed, Layout layout, CoreBuilder& build) {
  return layout == Layout::kRef
             ? boxed
             : build.Prim(Primitive::kCellGet, {boxed}, {layout});
}

}  // namespace dawn
