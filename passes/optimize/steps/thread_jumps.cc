// Jump threading. Where a jump brings a block the very tag or Bool that it
// switches on, the jump takes a copy of the block and goes straight to the
// branch. This joins an inlined `Some(x)` or `false` to its caller's test.
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

// These bound what is copied, and the work for one block.
constexpr int kLargestCopied = 8;
constexpr size_t kMaxParameters = 32;
constexpr size_t kMaxChildren = 32;
constexpr int kMaxEarlierTests = 6;

// A block whose switch some jumps decide.
struct Fork {
  BlockId block;
  // The block of each such jump, and the index of the target that it leads to.
  std::vector<std::pair<BlockId, int>> decided;
  // Its children in the dominator tree.
  BlockIds children;
  // Its variables that other blocks use, and what each child calls them.
  Vars escaping;
  std::vector<Vars> passed;
};

int TargetFor(const Instruction& choice, int64_t value) {
  return static_cast<int>(std::ranges::find(choice.numbers, value) -
                          choice.numbers.begin());
}

bool IsSmallFork(const Block& block) {
  return block.terminator().Is(Op::kSwitch) &&
         block.parameters.size() <= kMaxParameters &&
         std::ranges::count_if(block.instructions, [](const Instruction& it) {
           return !it.is_load();
         }) <= kLargestCopied;
}

class Threader {
 public:
  explicit Threader(Function& function)
      : function_(function),
        flow_(function),
        definitions_(FindDefinitions(function)) {}

  bool Run() {
    FindForks();
    if (forks_.empty()) return false;
    // A copy defines the block's variables again, so the blocks below it must
    // first take them as parameters. `clean-up` removes the needless ones.
    FindEscaping();
    for (Fork& fork : forks_) AddParameters(fork);
    ForEachEscapingUse([&](Fork& fork, BlockId user, Var& argument) {
      argument =
          NamesIn(fork, user)[std::ranges::find(fork.escaping, argument) -
                              fork.escaping.begin()];
    });
    for (const Fork& fork : forks_) PassEscaping(fork);
    for (const Fork& fork : forks_) {
      for (auto [from, target] : fork.decided) Copy(fork, from, target);
    }
    Compact(function_);
    return true;
  }

 private:
  // A loop's header is left alone, so that the loop keeps one way in. So is the
  // child of another fork, until the next run.
  void FindForks() {
    std::vector<BlockIds> children(function_.blocks.size());
    for (BlockId id : flow_.order()) {
      if (id != kEntryBlock) children[flow_.dominator(id)].push_back(id);
    }
    std::vector<bool> is_fork(function_.blocks.size());
    for (BlockId id : flow_.order()) {
      if (flow_.predecessors(id).size() < 2 || is_fork[flow_.dominator(id)] ||
          children[id].size() > kMaxChildren ||
          !IsSmallFork(function_.blocks[id]) || IsLoopHeader(flow_, id))
        continue;
      Fork fork{.block = id, .children = children[id]};
      for (BlockId from : flow_.predecessors(id)) {
        if (!function_.blocks[from].terminator().Is(Op::kJump)) continue;
        if (std::optional<int> target = Decide(function_.blocks[id], from))
          fork.decided.emplace_back(from, *target);
      }
      is_fork[id] = !fork.decided.empty();
      if (is_fork[id]) forks_.push_back(std::move(fork));
    }
  }

  // What `var` is in `block`, when `from` has jumped there.
  Var Given(Var var, const Block& block, BlockId from) const {
    auto parameter = std::ranges::find(block.parameters, var);
    if (parameter == block.parameters.end()) return var;
    return function_.blocks[from]
        .terminator()
        .arguments[parameter - block.parameters.begin()];
  }

  std::optional<int64_t> TagOf(Var object) const {
    const Instruction* source = definitions_[object];
    Shape shape = source == nullptr            ? nullptr
                  : source->Is(Op::kConstant)  ? source->constant->shape
                  : source->Is(Op::kConstruct) ? source->shape
                                               : nullptr;
    return shape != nullptr ? std::optional<int64_t>(shape->tag) : std::nullopt;
  }

  std::optional<int64_t> ConstantOf(Var var) const {
    const Instruction* source = definitions_[var];
    if (source == nullptr || !source->Is(Op::kConstant)) return std::nullopt;
    return source->constant->bits;
  }

  // Which target the block's switch takes after the jump that ends `from`.
  std::optional<int> Decide(const Block& block, BlockId from) const {
    const Instruction& choice = block.terminator();
    Var tested = choice.arguments[0];
    const Instruction* test = definitions_[tested];
    auto given = [&](Var var) { return Given(var, block, from); };
    std::optional<int64_t> value;
    if (test == nullptr) {
      value = ConstantOf(given(tested));
    } else if (test->Is(Op::kTag)) {
      value = TagOf(given(test->arguments[0]));
      if (!value)
        return RepeatedTarget(choice, given(test->arguments[0]), from);
    } else if (test->Is(Primitive::kIntEqual) ||
               test->Is(Primitive::kIntLess)) {
      std::optional<int64_t> left = ConstantOf(given(test->arguments[0]));
      std::optional<int64_t> right = ConstantOf(given(test->arguments[1]));
      if (left && right)
        value =
            test->Is(Primitive::kIntEqual) ? *left == *right : *left < *right;
    }
    return value ? std::optional(TargetFor(choice, *value)) : std::nullopt;
  }

  // The same, by a switch on the object's tag that led to `from`.
  std::optional<int> RepeatedTarget(const Instruction& choice, Var object,
                                    BlockId from) const {
    BlockId below = from;
    for (int i = 0; i < kMaxEarlierTests && below != kEntryBlock;
         ++i, below = flow_.dominator(below)) {
      if (flow_.predecessors(below).size() != 1) continue;
      const Instruction& earlier =
          function_.blocks[flow_.dominator(below)].terminator();
      const Instruction* test = earlier.Is(Op::kSwitch)
                                    ? definitions_[earlier.arguments[0]]
                                    : nullptr;
      if (test == nullptr || !test->Is(Op::kTag) ||
          test->arguments[0] != object)
        continue;
      auto taken = static_cast<int>(std::ranges::find(earlier.targets, below) -
                                    earlier.targets.begin());
      if (taken < earlier.numbers.size())
        return TargetFor(choice, earlier.numbers[taken]);
      if (earlier.numbers == choice.numbers) return taken;
    }
    return std::nullopt;
  }

  // Calls `visit(fork, user, argument)` for each use of a fork's variable in
  // another block.
  template <typename Visit>
  void ForEachEscapingUse(const Visit& visit) {
    for (BlockId id : flow_.order()) {
      for (Instruction& instruction : function_.blocks[id].instructions) {
        for (Var& argument : instruction.arguments) {
          Fork* fork = owners_[argument];
          if (fork != nullptr && fork->block != id) visit(*fork, id, argument);
        }
      }
    }
  }

  void FindEscaping() {
    owners_.resize(function_.variables.size());
    for (Fork& fork : forks_) {
      const Block& block = function_.blocks[fork.block];
      for (Var parameter : block.parameters) owners_[parameter] = &fork;
      for (const Instruction& instruction : block.instructions) {
        if (instruction.result != kNoVar) owners_[instruction.result] = &fork;
      }
    }
    ForEachEscapingUse([](Fork& fork, BlockId, Var argument) {
      if (std::ranges::count(fork.escaping, argument) == 0)
        fork.escaping.push_back(argument);
    });
  }

  void AddParameters(Fork& fork) {
    CoreBuilder build(function_);
    for (BlockId child : fork.children) {
      Vars& names = fork.passed.emplace_back();
      for (Var var : fork.escaping)
        names.push_back(build.AddParameter(child, function_.variables[var]));
    }
  }

  // What a block that the fork dominates calls the escaping variables.
  const Vars& NamesIn(const Fork& fork, BlockId block) const {
    for (size_t i = 0; i < fork.children.size(); ++i) {
      if (flow_.Dominates(fork.children[i], block)) return fork.passed[i];
    }
    return fork.escaping;
  }

  // A switch passes nothing, so each of its edges gets a block that does.
  void PassEscaping(const Fork& fork) {
    if (fork.escaping.empty()) return;
    CoreBuilder build(function_);
    for (BlockId child : fork.children) {
      for (BlockId from : flow_.predecessors(child)) {
        const Vars& names = NamesIn(fork, from);
        Instruction& last = function_.blocks[from].terminator();
        if (last.Is(Op::kJump)) {
          last.arguments.insert(last.arguments.end(), names.begin(),
                                names.end());
          continue;
        }
        *std::ranges::find(last.targets, child) =
            static_cast<BlockId>(function_.blocks.size());
        build.set_line(last.line);
        build.MoveTo(function_.NewBlock());
        build.Jump(child, names);
      }
    }
  }

  void Copy(const Fork& fork, BlockId from, int target) {
    const Block& block = function_.blocks[fork.block];
    std::vector<Instruction>& all = function_.blocks[from].instructions;
    absl::flat_hash_map<Var, Var> copies;
    for (size_t i = 0; i < block.parameters.size(); ++i)
      copies[block.parameters[i]] = all.back().arguments[i];
    all.pop_back();
    for (Instruction copy : block.instructions) {
      if (copy.Is(Op::kSwitch)) {
        // A new block on the edge has the fork's own variables as arguments.
        BlockId next = copy.targets[target];
        copy = next >= original_blocks_
                   ? function_.blocks[next].terminator()
                   : Instruction{
                         .op = Op::kJump, .targets = {next}, .line = copy.line};
      }
      for (Var& argument : copy.arguments) {
        if (auto found = copies.find(argument); found != copies.end())
          argument = found->second;
      }
      if (copy.result != kNoVar) {
        Var result = function_.NewVar(function_.variables[copy.result]);
        copy.result = copies[copy.result] = result;
      }
      all.push_back(std::move(copy));
    }
  }

  Function& function_;
  ControlFlow flow_;
  // Stale once `FindForks` is done.
  std::vector<const Instruction*> definitions_;
  size_t original_blocks_ = function_.blocks.size();
  std::vector<Fork> forks_;
  // The fork that defines each variable, if one does.
  std::vector<Fork*> owners_;
};

// Gives `jump` the arguments and the target of the jump that its target ends
// in.
void JumpPast(Instruction& jump, const Block& target) {
  Vars arguments = target.terminator().arguments;
  for (Var& argument : arguments) {
    auto parameter = std::ranges::find(target.parameters, argument);
    if (parameter != target.parameters.end())
      argument = jump.arguments[parameter - target.parameters.begin()];
  }
  jump.arguments = std::move(arguments);
  jump.targets = target.terminator().targets;
}

bool OnlyPassesOn(const Block& block) {
  return block.instructions.size() == 1 && block.terminator().Is(Op::kJump) &&
         !block.parameters.empty();
}

// A jump skips a block that only passes its parameters on, so that a value
// meets the switch at the end of the chain. One before a loop's header stays.
bool SkipEmptyBlocks(Function& function) {
  if (std::ranges::none_of(function.blocks, OnlyPassesOn)) return false;
  std::vector<int> uses = CountUses(function);
  ControlFlow flow(function);
  std::vector<bool> is_skipped(function.blocks.size());
  bool changed = false;
  // From the last, so that each chain is followed once.
  for (auto id = flow.order().rbegin(); id != flow.order().rend(); ++id) {
    Block& block = function.blocks[*id];
    Instruction& jump = block.terminator();
    if (!jump.Is(Op::kJump)) continue;
    // Every jump past it would repeat its arguments, so they must be few.
    is_skipped[*id] =
        OnlyPassesOn(block) && jump.arguments.size() <= kMaxParameters &&
        !IsLoopHeader(flow, *id) && !IsLoopHeader(flow, jump.targets[0]) &&
        std::ranges::all_of(block.parameters, [&](Var parameter) {
          return uses[parameter] ==
                 std::ranges::count(jump.arguments, parameter);
        });
    if (!is_skipped[jump.targets[0]]) continue;
    JumpPast(jump, function.blocks[jump.targets[0]]);
    changed = true;
  }
  if (changed) Compact(function);
  return changed;
}

// A parameter that every jump gives the same constant is that constant.
bool ReplaceConstantParameters(Function& function) {
  std::vector<const Instruction*> definitions = FindDefinitions(function);
  std::vector<Constant> constants(function.variables.size());
  std::vector<bool> varies(function.variables.size());
  for (const Block& block : function.blocks) {
    const Instruction& jump = block.terminator();
    if (!jump.Is(Op::kJump)) continue;
    for (size_t i = 0; i < jump.arguments.size(); ++i) {
      Var parameter = function.blocks[jump.targets[0]].parameters[i];
      const Instruction* source = definitions[jump.arguments[i]];
      Constant given = source != nullptr ? source->constant : nullptr;
      if (given == nullptr ||
          (constants[parameter] != nullptr && constants[parameter] != given))
        varies[parameter] = true;
      constants[parameter] = given;
    }
  }
  auto is_constant = [&](Var parameter) {
    return constants[parameter] != nullptr && !varies[parameter];
  };
  for (Block& block : function.blocks) {
    Instruction& jump = block.terminator();
    if (!jump.Is(Op::kJump)) continue;
    const Vars& parameters = function.blocks[jump.targets[0]].parameters;
    for (size_t i = parameters.size(); i-- > 0;) {
      if (is_constant(parameters[i]))
        jump.arguments.erase(jump.arguments.begin() + i);
    }
  }
  bool changed = false;
  for (Block& block : function.blocks) {
    for (Var parameter : std::exchange(block.parameters, {})) {
      if (!is_constant(parameter)) {
        block.parameters.push_back(parameter);
        continue;
      }
      block.instructions.insert(block.instructions.begin(),
                                {.op = Op::kConstant,
                                 .result = parameter,
                                 .constant = constants[parameter]});
      changed = true;
    }
  }
  return changed;
}

}  // namespace

bool ThreadJumps(Function& function) {
  if (function.blocks.size() == 1) return false;
  bool changed = SkipEmptyBlocks(function);
  changed |= ReplaceConstantParameters(function);
  changed |= Threader(function).Run();
  return changed;
}

}  // namespace dawn
