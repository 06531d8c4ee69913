#include "passes/own/clean_ups.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {
namespace {

// Less than these is not worth a jump.
constexpr size_t kFewestDrops = 3;
constexpr size_t kFewestSaved = 16;
// Each block of a chain hands on the terminator's arguments.
constexpr size_t kMostArguments = 16;

// The first instruction from which a drop may wait for the block's end. One
// that comes earlier may be what leaves a value unshared for an update.
size_t FirstMovable(const Block& block) {
  size_t first = 0;
  absl::flat_hash_set<Var> fresh;
  for (size_t i = 0; i < block.instructions.size(); ++i) {
    const Instruction& instruction = block.instructions[i];
    bool may_update = instruction.Is(Op::kCall) ||
                      instruction.Is(Op::kCallCode) ||
                      instruction.Is(Op::kExtern);
    const Vars& arguments = instruction.arguments;
    for (size_t at = 0; instruction.Is(Op::kPrimitive) && at < arguments.size();
         ++at)
      may_update |=
          ParameterAt(instruction.primitive, at).passing == Passing::kUpdated &&
          !fresh.contains(arguments[at]);
    if (may_update) first = i + 1;
    if (instruction.is_load() || instruction.Is(Primitive::kIntToString) ||
        instruction.Is(Primitive::kStringExpect) ||
        instruction.Is(Primitive::kStringConcat))
      fresh.insert(instruction.result);
  }
  return first;
}

struct Exit {
  BlockId block;
  size_t first_movable;
  Vars dropped;
  // Where it enters the chains.
  int link = 0;
};

// The exits that end alike. Their chains form a trie, whose root is that end.
class Chains {
 public:
  Chains(Function& function, std::vector<Exit> exits)
      : function_(function),
        exits_(std::move(exits)),
        end_(function.blocks[exits_[0].block].terminator()),
        build_(function) {}

  void Run() {
    size_t drops = 0;
    for (int i = 0; i < exits_.size(); ++i) {
      drops += exits_[i].dropped.size();
      for (Var var : exits_[i].dropped)
        lives_.try_emplace(var, Life{i, i}).first->second.last = i;
    }
    // Short ones first, for the longer to extend.
    std::ranges::stable_sort(
        exits_, {}, [](const Exit& exit) { return exit.dropped.size(); });
    for (Exit& exit : exits_) Insert(exit);
    if (links_.size() + kFewestSaved > drops) return;
    for (const Exit& exit : exits_) Redirect(exit);
    for (int link = 0; link < links_.size(); ++link) WriteBlock(link);
  }

 private:
  // The first and the last exit that drop a variable.
  struct Life {
    int first;
    int last;
  };
  // Drops `var`, and goes on to `next`. Link 0 is the end.
  struct Link {
    Var var = kNoVar;
    int next = -1;
    int ways_in = 0;
    BlockId block = kNoBlock;
  };

  size_t SharedLength(const Vars& order) const {
    size_t length = 0;
    for (int link = 0; length < order.size(); ++length) {
      auto found = before_.find({link, order[length]});
      if (found == before_.end()) break;
      link = found->second;
    }
    return length;
  }

  // While references pile up, exits have the oldest in common. While they are
  // used up, it is those that live longest.
  void Insert(Exit& exit) {
    Vars oldest = exit.dropped;
    std::ranges::sort(oldest, {}, [&](Var var) {
      return std::tuple(lives_[var].first, -lives_[var].last, var);
    });
    Vars longest = exit.dropped;
    std::ranges::sort(longest, {}, [&](Var var) {
      return std::tuple(-lives_[var].last, lives_[var].first, var);
    });
    for (Var var :
         SharedLength(oldest) >= SharedLength(longest) ? oldest : longest) {
      auto [entry, is_new] = before_.try_emplace(
          {exit.link, var}, static_cast<int>(links_.size()));
      if (is_new) {
        ++links_[exit.link].ways_in;
        links_.push_back({var, exit.link});
      }
      exit.link = entry->second;
    }
    ++links_[exit.link].ways_in;
  }

  void Redirect(const Exit& exit) {
    std::vector<Instruction> instructions = build_.Reopen(exit.block);
    for (size_t i = 0; i + 1 < instructions.size(); ++i) {
      if (i < exit.first_movable || !instructions[i].Is(Op::kDrop))
        build_.Add(std::move(instructions[i]));
    }
    build_.set_line(instructions.back().line);
    GoOn(exit.link, instructions.back().arguments);
  }

  // Writes the links up to one that has another way in, and jumps there.
  void GoOn(int link, Vars arguments) {
    for (; link != 0 && links_[link].ways_in == 1; link = links_[link].next)
      build_.Add({.op = Op::kDrop, .arguments = {links_[link].var}});
    if (link == 0) {
      build_.Add(
          {.op = end_.op, .arguments = arguments, .targets = end_.targets});
      return;
    }
    if (links_[link].block == kNoBlock) links_[link].block = NewBlock();
    build_.Jump(links_[link].block, std::move(arguments));
  }

  BlockId NewBlock() {
    BlockId block = function_.NewBlock();
    std::vector<Var>& borrowed = function_.borrowed_in_blocks;
    for (size_t i = 0; i < end_.arguments.size(); ++i) {
      Var parameter =
          build_.AddParameter(block, function_.variables[end_.arguments[i]]);
      // The newest variable is the highest, so the list stays sorted.
      if (end_.Is(Op::kJump) &&
          std::ranges::binary_search(
              borrowed, function_.blocks[end_.targets[0]].parameters[i]))
        borrowed.push_back(parameter);
    }
    return block;
  }

  void WriteBlock(int link) {
    if (link == 0 || links_[link].ways_in == 1) return;
    if (links_[link].block == kNoBlock) links_[link].block = NewBlock();
    build_.MoveTo(links_[link].block);
    build_.Add({.op = Op::kDrop, .arguments = {links_[link].var}});
    GoOn(links_[link].next, function_.blocks[links_[link].block].parameters);
  }

  Function& function_;
  std::vector<Exit> exits_;
  Instruction end_;
  CoreBuilder build_;
  absl::flat_hash_map<Var, Life> lives_;
  std::vector<Link> links_ = {Link()};
  // The link that drops a variable and goes on to a given link.
  absl::flat_hash_map<std::pair<int, Var>, int> before_;
};

}  // namespace

void ShareCleanUps(Function& function) {
  std::map<BlockId, std::vector<Exit>> by_target;
  for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
    const Block& block = function.blocks[id];
    const Instruction& end = block.terminator();
    if ((!end.Is(Op::kReturn) && !end.Is(Op::kJump)) ||
        end.arguments.size() > kMostArguments ||
        std::ranges::count(block.instructions, Op::kDrop, &Instruction::op) <
            kFewestDrops)
      continue;
    Exit exit{id, FirstMovable(block)};
    for (size_t i = exit.first_movable; i < block.instructions.size(); ++i) {
      if (block.instructions[i].Is(Op::kDrop))
        exit.dropped.push_back(block.instructions[i].arguments[0]);
    }
    if (exit.dropped.size() >= kFewestDrops)
      by_target[end.Is(Op::kJump) ? end.targets[0] : kNoBlock].push_back(
          std::move(exit));
  }
  std::erase_if(by_target,
                [](const auto& entry) { return entry.second.size() < 2; });
  if (by_target.empty()) return;
  // An exit's place in the function is where its path branches off.
  ControlFlow flow(function);
  for (auto& [target, exits] : by_target) {
    std::ranges::stable_sort(exits, {}, [&](const Exit& exit) {
      return flow.dominator(exit.block);
    });
    Chains(function, std::move(exits)).Run();
  }
}

}  // namespace dawn
