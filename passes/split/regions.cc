#include "passes/split/regions.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/method_size.h"
#include "passes/lib/core/core_builder.h"
#include "passes/lib/core/definitions.h"
#include "passes/lib/core/liveness.h"

namespace dawn {
namespace {

// A smaller method is quick to compile, however often.
constexpr int kLargeMethod = 1500;
// In loops. Finding each of a deeper nest would take quadratic time.
constexpr int kDeepestNest = 16;
constexpr size_t kMostInputs = 48;
// The sizes of a branch that is worth a call, and is sure to fit a method.
constexpr int kSmallestBranch = 300;
constexpr int kLargestBranch = 5000;
// Each round looks at the whole function.
constexpr int kMostRounds = 6;

// The blocks that move, with the one that is their way in first.
struct Region {
  bool Has(BlockId block) const { return members.contains(block); }

  std::vector<BlockId> blocks;
  absl::flat_hash_set<BlockId> members;
  // The blocks outside that it may go on to.
  std::vector<BlockId> exits;
  // What it uses but does not define, and what it defines for others.
  Vars inputs;
  Vars outputs;
  // For each parameter of its first block, the constant that every way in
  // gives, or null. A counter whose start is known can be held in an `int`.
  std::vector<Constant> starts;
  // Of its method: the number of the exit if there are several, then `outputs`.
  Layout result = Layout::kByte;
};

// The outermost loops among `blocks`, which are in order.
std::vector<std::vector<BlockId>> LoopsAmong(const std::vector<BlockId>& blocks,
                                             const ControlFlow& flow) {
  std::vector<std::vector<BlockId>> loops;
  absl::flat_hash_set<BlockId> taken;
  for (BlockId block : blocks) {
    if (taken.contains(block)) continue;
    std::vector<BlockId> loop = flow.LoopAt(block);
    taken.insert(loop.begin(), loop.end());
    if (!loop.empty()) loops.push_back(std::move(loop));
  }
  return loops;
}

class RegionMover {
 public:
  RegionMover(Function& function, CoreModule& program)
      : function_(function),
        program_(program),
        flow_(function),
        use_counts_(function.variables.size()),
        loads_(function.variables.size()) {
    for (BlockId id : flow_.order()) {
      for (const Instruction& instruction : function.blocks[id].instructions) {
        for (Var argument : instruction.arguments) ++use_counts_[argument];
        if (instruction.is_load()) loads_[instruction.result] = instruction;
      }
    }
  }

  // `is_one_loop` says that it is itself a loop that has moved.
  void MoveLoops(bool is_one_loop) {
    // A loop with no other beside it stays, and those inside it are tried. But
    // none should have to pass its values through a frame.
    std::vector<std::vector<BlockId>> loops = LoopsAmong(flow_.order(), flow_);
    bool fits = EstimateMethodBytes(function_) <= kLargestMethod;
    while (loops.size() == 1 && (fits || std::exchange(is_one_loop, false)))
      loops = LoopsAmong({loops[0].begin() + 1, loops[0].end()}, flow_);
    std::vector<Region> regions;
    for (size_t i = 0; i < loops.size(); ++i) {
      std::optional<Region> region = RegionOf(loops[i]);
      if (!region) {
        std::ranges::move(
            LoopsAmong({loops[i].begin() + 1, loops[i].end()}, flow_),
            std::back_inserter(loops));
        continue;
      }
      regions.push_back(*std::move(region));
    }
    for (Function* piece : Move(regions)) {
      if (EstimateMethodBytes(*piece) > kLargeMethod)
        RegionMover(*piece, program_).MoveLoops(true);
    }
  }

  // Says whether any could move.
  bool MoveEach(const std::vector<std::vector<BlockId>>& parts) {
    std::vector<Region> regions;
    for (const std::vector<BlockId>& blocks : parts) {
      if (std::optional<Region> region = RegionOf(blocks))
        regions.push_back(*std::move(region));
    }
    return !Move(regions).empty();
  }

 private:
  std::vector<Function*> Move(const std::vector<Region>& regions) {
    if (regions.empty()) return {};
    std::vector<bool> is_output(function_.variables.size());
    for (const Region& region : regions) {
      for (Var var : region.outputs) is_output[var] = true;
    }
    // Write every new function before any of the old one changes.
    Liveness live(function_, flow_, [&](Var var) { return is_output[var]; });
    std::vector<Function*> pieces;
    pieces.reserve(regions.size());
    for (const Region& region : regions)
      pieces.push_back(&program_.Add(PieceFor(region, live)));
    for (size_t i = 0; i < regions.size(); ++i)
      CallInstead(regions[i], pieces[i]->name);
    Compact(function_);
    return pieces;
  }

  // These blocks, with those in which only they can fail.
  void GatherBlocks(const std::vector<BlockId>& blocks, Region& region) const {
    region.blocks = blocks;
    region.members.insert(blocks.begin(), blocks.end());
    absl::flat_hash_set<BlockId> seen;
    for (BlockId id : blocks) {
      for (BlockId target : function_.blocks[id].terminator().targets) {
        if (region.Has(target) || !seen.insert(target).second) continue;
        const Instruction& last = function_.blocks[target].terminator();
        if ((last.Is(Op::kUnreachable) || last.Is(Op::kRaise)) &&
            flow_.predecessors(target).size() == 1) {
          region.blocks.push_back(target);
          region.members.insert(target);
        } else {
          region.exits.push_back(target);
        }
      }
    }
  }

  void GatherVariables(Region& region) const {
    absl::flat_hash_map<Var, int> uses;
    Vars defined;
    Vars used;
    for (BlockId id : region.blocks) {
      const Block& block = function_.blocks[id];
      defined.insert(defined.end(), block.parameters.begin(),
                     block.parameters.end());
      for (const Instruction& instruction : block.instructions) {
        for (Var argument : instruction.arguments) {
          if (uses[argument]++ == 0) used.push_back(argument);
        }
        if (instruction.result != kNoVar) defined.push_back(instruction.result);
      }
    }
    for (Var var : defined) {
      if (uses[var] < use_counts_[var]) region.outputs.push_back(var);
      uses.erase(var);
    }
    for (Var var : used) {
      if (uses.contains(var) && !loads_[var]) region.inputs.push_back(var);
    }
    // An exit with parameters has no other way in.
    for (BlockId exit : region.exits) {
      for (Var var : function_.blocks[exit].parameters)
        region.outputs.push_back(var);
    }
  }

  Constant StartOf(const Region& region, size_t position) const {
    Constant start = nullptr;
    for (BlockId from : flow_.predecessors(region.blocks[0])) {
      if (region.Has(from)) continue;
      const Instruction& jump = function_.blocks[from].terminator();
      if (!jump.Is(Op::kJump)) return nullptr;
      const std::optional<Instruction>& load = loads_[jump.arguments[position]];
      if (!load || load->constant == nullptr ||
          (start != nullptr && start != load->constant))
        return nullptr;
      start = load->constant;
    }
    return start;
  }

  // Nothing if a method could not take or give so much.
  std::optional<Region> RegionOf(const std::vector<BlockId>& blocks) const {
    Region region;
    GatherBlocks(blocks, region);
    GatherVariables(region);
    Layouts parts;
    if (region.exits.size() > 1) parts.push_back(Layout::kInt);
    for (Var var : region.outputs) parts.push_back(function_.variables[var]);
    const Vars& initial = function_.blocks[blocks[0]].parameters;
    if (region.exits.empty() ||
        region.inputs.size() + initial.size() > kMostInputs ||
        (!initial.empty() && IsValue(function_.variables[initial[0]])) ||
        std::ranges::any_of(parts, [](Layout part) {
          return part == Layout::kCode || IsValue(part);
        }))
      return std::nullopt;
    for (size_t i = 0; i < initial.size(); ++i)
      region.starts.push_back(StartOf(region, i));
    if (parts.size() == 1) region.result = parts[0];
    if (parts.size() > 1) region.result = ValueOrReference({parts});
    if (parts.size() > 1 && !IsRow(region.result)) return std::nullopt;
    return region;
  }

  Function PieceFor(const Region& region, const Liveness& live) const {
    Function piece = DerivedFrom(
        function_, Derivation::kPiece,
        Suffixed(function_.name,
                 absl::StrCat("$piece", program_.functions().size())));
    piece.result = region.result;
    CoreBuilder build(piece);
    absl::flat_hash_map<BlockId, BlockId> blocks;
    for (BlockId id : region.blocks) blocks[id] = piece.NewBlock();
    for (BlockId id : region.exits) blocks[id] = piece.NewBlock();
    absl::flat_hash_map<Var, Var> variables;
    auto define = [&](Var var) {
      return variables[var] = piece.NewVar(function_.variables[var]);
    };
    // A constant from outside is loaded again.
    auto read = [&](Var var) {
      if (variables.contains(var)) return variables.at(var);
      return build.Define(
          function_.variables[var],
          {.op = loads_[var]->op, .constant = loads_[var]->constant});
    };
    auto open = [&](BlockId id) {
      build.MoveTo(blocks.at(id));
      for (Var var : function_.blocks[id].parameters)
        piece.blocks[build.block()].parameters.push_back(define(var));
    };
    // It takes the inputs, and then the header's other parameters.
    for (Var var : region.inputs)
      piece.blocks[kEntryBlock].parameters.push_back(define(var));
    Vars initial;
    for (Var var : function_.blocks[region.blocks[0]].parameters)
      initial.push_back(
          region.starts[initial.size()] != nullptr
              ? build.Load(region.starts[initial.size()])
              : build.AddParameter(kEntryBlock, function_.variables[var]));
    build.Jump(blocks.at(region.blocks[0]), initial);
    for (BlockId id : region.blocks) {
      open(id);
      for (Instruction instruction : function_.blocks[id].instructions) {
        for (Var& argument : instruction.arguments) argument = read(argument);
        for (BlockId& target : instruction.targets) target = blocks.at(target);
        if (instruction.result != kNoVar)
          instruction.result = define(instruction.result);
        build.set_line(instruction.line);
        build.Add(std::move(instruction));
      }
    }
    // An exit gives only what is still needed there, as to keep any other value
    // alive could make it shared.
    for (size_t i = 0; i < region.exits.size(); ++i) {
      BlockId exit = region.exits[i];
      open(exit);
      const Vars& own = function_.blocks[exit].parameters;
      Vars parts;
      if (region.exits.size() > 1)
        parts.push_back(build.Load(IntConstant(static_cast<int64_t>(i))));
      for (Var var : region.outputs) {
        bool is_needed = std::ranges::binary_search(live.in[exit], var) ||
                         std::ranges::find(own, var) != own.end();
        parts.push_back(is_needed ? read(var)
                                  : build.Undefined(function_.variables[var]));
      }
      if (parts.empty()) parts.push_back(build.Undefined(Layout::kByte));
      build.Return(parts);
    }
    Compact(piece);
    return piece;
  }

  // The header keeps its place, and defines the outputs from the call's result.
  void CallInstead(const Region& region, Symbol piece) {
    BlockId header = region.blocks[0];
    CoreBuilder build(function_);
    build.set_line(build.Reopen(header).back().line);
    Vars arguments = region.inputs;
    for (size_t i = 0; i < region.starts.size(); ++i) {
      Var& parameter = function_.blocks[header].parameters[i];
      parameter = function_.NewVar(function_.variables[parameter]);
      if (region.starts[i] == nullptr) arguments.push_back(parameter);
    }
    Vars parts = build.TakeParts(build.Call(piece, region.result, arguments));
    std::vector<Instruction>& written = function_.blocks[header].instructions;
    for (size_t i = 0; i < region.outputs.size(); ++i)
      written[written.size() - region.outputs.size() + i].result =
          region.outputs[i];
    Instruction leave{.op = Op::kJump};
    for (BlockId exit : region.exits) {
      function_.blocks[exit].parameters.clear();
      leave.numbers.push_back(static_cast<int64_t>(leave.targets.size()));
      leave.targets.push_back(exit);
    }
    leave.numbers.pop_back();
    if (region.exits.size() > 1) {
      leave.op = Op::kSwitch;
      leave.arguments = {parts[0]};
    }
    build.Add(std::move(leave));
  }

  Function& function_;
  CoreModule& program_;
  ControlFlow flow_;
  std::vector<int> use_counts_;
  std::vector<std::optional<Instruction>> loads_;
};

// The largest subtrees of the dominator tree that are of a size to move, as
// many as make up `excess` bytes. Each has its blocks in order.
std::vector<std::vector<BlockId>> ChooseBranches(const Function& function,
                                                 int excess) {
  ControlFlow flow(function);
  std::vector<int> sizes(function.blocks.size());
  Function one_block{.blocks = {{}}};
  for (auto id = flow.order().rbegin(); *id != kEntryBlock; ++id) {
    one_block.blocks[0] = function.blocks[*id];
    sizes[*id] += EstimateMethodBytes(one_block);
    sizes[flow.dominator(*id)] += sizes[*id];
  }
  std::vector<std::vector<BlockId>> branches;
  std::vector<int> branch_of(function.blocks.size(), -1);
  for (BlockId id : flow.order()) {
    if (id == kEntryBlock || sizes[id] > kLargestBranch) continue;
    branch_of[id] = branch_of[flow.dominator(id)];
    if (branch_of[id] < 0 && sizes[id] >= kSmallestBranch) {
      branch_of[id] = static_cast<int>(branches.size());
      branches.emplace_back();
    }
    if (branch_of[id] >= 0) branches[branch_of[id]].push_back(id);
  }
  std::ranges::stable_sort(branches, [&](const auto& a, const auto& b) {
    return sizes[a[0]] > sizes[b[0]];
  });
  size_t count = 0;
  for (; count < branches.size() && excess > 0; ++count)
    excess -= sizes[branches[count][0]] - kSmallestBranch / 2;
  branches.resize(count);
  return branches;
}

// Makes the branch's returns, and its jumps to each block outside, go through a
// block that has no other way in.
void AddOwnExits(const std::vector<BlockId>& branch, Function& function) {
  absl::flat_hash_set<BlockId> members(branch.begin(), branch.end());
  absl::flat_hash_map<BlockId, BlockId> exits;
  CoreBuilder build(function);
  for (BlockId id : branch) {
    Instruction last = function.blocks[id].terminator();
    BlockId target = last.Is(Op::kJump) ? last.targets[0] : kNoBlock;
    if (last.Is(Op::kJump) ? members.contains(target) : !last.Is(Op::kReturn))
      continue;
    auto [entry, is_new] = exits.try_emplace(target);
    if (is_new) {
      build.MoveTo(entry->second = function.NewBlock());
      for (Var& argument : last.arguments)
        argument =
            build.AddParameter(build.block(), function.variables[argument]);
      build.Add(std::move(last));
    }
    function.blocks[id].terminator().op = Op::kJump;
    function.blocks[id].terminator().targets = {entry->second};
  }
}

// Other loops, such as the search of a map, mostly end after a turn or two.
bool CountsThroughArray(const Function& function,
                        const std::vector<BlockId>& loop) {
  bool indexes = false;
  bool counts = false;
  for (BlockId id : loop) {
    for (const Instruction& instruction : function.blocks[id].instructions) {
      indexes |= TakesIndex(instruction);
      counts |= instruction.Is(Primitive::kIntLess) &&
                std::ranges::count(function.blocks[loop[0]].parameters,
                                   instruction.arguments[0]) > 0;
    }
  }
  return indexes && counts;
}

}  // namespace

void MoveBranchesOut(Function& function, CoreModule& program) {
  for (int round = 0; round < kMostRounds; ++round) {
    int excess = EstimateMethodBytes(function) - kLargestMethod;
    if (excess <= 0 || excess > kMostRounds * kLargestBranch) return;
    std::vector<std::vector<BlockId>> branches =
        ChooseBranches(function, excess);
    for (const std::vector<BlockId>& branch : branches)
      AddOwnExits(branch, function);
    if (!RegionMover(function, program).MoveEach(branches)) return;
  }
}

void MoveInnerLoopsOut(Function& function, CoreModule& program) {
  ControlFlow flow(function);
  std::vector<int> depths = flow.LoopDepths();
  std::vector<std::vector<BlockId>> innermost;
  for (BlockId id : flow.order()) {
    if (depths[id] < 2 || depths[id] > kDeepestNest) continue;
    std::vector<BlockId> loop = flow.LoopAt(id);
    auto is_inner = [&](BlockId member) { return depths[member] > depths[id]; };
    if (CountsThroughArray(function, loop) &&
        std::ranges::none_of(loop, is_inner))
      innermost.push_back(std::move(loop));
  }
  if (!innermost.empty()) RegionMover(function, program).MoveEach(innermost);
}

void MoveLoopsOut(Function& function, CoreModule& program) {
  if (EstimateMethodBytes(function) > kLargeMethod)
    RegionMover(function, program).MoveLoops(false);
}

}  // namespace dawn
