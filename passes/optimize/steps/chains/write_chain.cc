// The loop counts from 0 over the arrays and ranges that the chain starts from.
// Each turn makes one element, through all the stages, and a `filter` that
// refuses it goes on with the next turn.
#include <cstdint>
#include <limits>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "passes/lib/core/aliases.h"
#include "passes/optimize/steps/chains/chain.h"
#include "passes/optimize/steps/chains/writable_prefix.h"

namespace dawn {
namespace {

using enum Primitive;

// A filtered list starts with room for at most this many.
constexpr int kFirstCapacity = 8;

class ChainWriter {
 public:
  ChainWriter(const Chain& chain, Function& function)
      : chain_(chain),
        last_(*chain.last),
        function_(function),
        build_(function),
        aliases_(function) {}

  void Run(Replays& replays) {
    build_.set_line(last_.call.line);
    BlockId start = function_.NewBlock();
    build_.MoveTo(start);
    Var turns = Prepare(last_);
    auto first_new = static_cast<BlockId>(function_.blocks.size());
    if (chain_.walk) {
      WriteIntoWalk(*chain_.walk, turns);
    } else {
      WriteWhole(turns);
    }
    // What followed the last stage's call follows what stands for it.
    std::vector<Instruction>& around =
        function_.blocks[chain_.site.block].instructions;
    std::vector<Instruction> rest(around.begin() + chain_.site.index,
                                  around.end());
    around.resize(chain_.site.index);
    around.push_back({.op = Op::kJump, .targets = {start}});
    BlockId after = function_.NewBlock();
    build_.Jump(after);
    if (chain_.needs_replay) {
      function_.blocks[after].instructions = {{.op = Op::kReturn}};
      replays.Insert(function_, chain_.walk_blocks, first_new, header_,
                     [&](CoreBuilder& build) { Replay(last_, build); });
    }
    function_.blocks[after].instructions = std::move(rest);

    for (Block& block : function_.blocks) {
      std::erase_if(block.instructions, [&](const Instruction& instruction) {
        return removed_.contains(instruction.result);
      });
    }
    aliases_.ApplyTo(function_);
  }

 private:
  Var Number(int64_t value) { return build_.Load(IntConstant(value)); }

  Var Choose(Var test, Var yes, Var no) {
    BlockId first = function_.NewBlock();
    BlockId second = function_.NewBlock();
    BlockId join = function_.NewBlock();
    build_.Branch(test, first, second);
    build_.MoveTo(first);
    build_.Jump(join, {yes});
    build_.MoveTo(second);
    build_.Jump(join, {no});
    build_.MoveTo(join);
    return build_.AddParameter(join, Layout::kInt);
  }

  Var Least(Var a, Var b) {
    return Choose(build_.Prim(kIntLess, {a, b}), a, b);
  }

  void Replace(Var result, Var value) {
    removed_.insert(result);
    aliases_.Set(result, value);
  }

  // Opens the sources, and gives the number of turns that the stage needs.
  Var Prepare(const ChainStage& stage) {
    if (!stage.is_shared) removed_.insert(stage.call.result);
    const Vars& arguments = stage.call.arguments;
    if (ReadsText(stage.kind)) return build_.Prim(kStringSize, {arguments[0]});
    if (stage.kind == Std::kListRange) {
      // A count past the largest Int wraps to a negative one.
      Var count = build_.Prim(kIntSubtract, {arguments[1], arguments[0]});
      Var wraps = build_.Prim(kIntLess, {count, Number(0)});
      count = Choose(wraps, Number(std::numeric_limits<int64_t>::max()), count);
      Var has_any = build_.Prim(kIntLess, {arguments[0], arguments[1]});
      return Choose(has_any, count, Number(0));
    }
    Var turns = kNoVar;
    for (size_t i = 0; i < stage.inputs.size(); ++i) {
      Var own = stage.inputs[i] != nullptr ? Prepare(*stage.inputs[i])
                                           : Measure(stage, i);
      turns = turns == kNoVar ? own : Least(turns, own);
    }
    for (size_t i = 0; i < stage.inputs.size(); ++i) {
      const StageParts::Input& input = stage.parts.inputs[i];
      if (stage.inputs[i] == nullptr && !input.length.empty())
        arrays_[{&stage, i}] =
            build_.Call(input.open, Layout::kRef, {arguments[i], turns});
    }
    if (stage.kind == Std::kListEnumerate && stage.skips)
      numbered_.push_back(&stage);
    return turns_[&stage] = turns;
  }

  // Gives a list's length, and opens it unless that needs the number of turns.
  Var Measure(const ChainStage& stage, size_t input) {
    auto [open, length, element] = stage.parts.inputs[input];
    Var list = stage.call.arguments[input];
    if (!length.empty()) return build_.Call(length, Layout::kInt, {list});
    Var array = arrays_[{&stage, input}] =
        build_.Call(open, Layout::kRef, {list});
    return build_.Prim(kArrayLength, {array}, {element});
  }

  // Fills the header, and makes an element. An `enumerate` after a `filter` has
  // a parameter of its own to count with.
  Var BeginTurn(int cursor, Var turns, BlockId exit) {
    for (const ChainStage* stage : numbered_) {
      counters_[stage] = function_.blocks[header_].parameters.size();
      build_.AddParameter(header_, Layout::kInt);
    }
    next_ = function_.blocks[header_].parameters;
    Var index = next_[cursor];
    BlockId body = function_.NewBlock();
    build_.Branch(build_.Prim(kIntLess, {index, turns}), body, exit);
    build_.MoveTo(body);
    next_[cursor] = build_.Prim(kIntAdd, {index, Number(1)});
    return ElementOf(last_, index);
  }

  Var InputOf(const ChainStage& stage, size_t input, Var index) {
    if (stage.inputs[input] != nullptr)
      return ElementOf(*stage.inputs[input], index);
    return build_.Prim(kArrayGet, {arrays_.at({&stage, input}), index},
                       {stage.parts.inputs[input].element});
  }

  Var ElementOf(const ChainStage& stage, Var index) {
    if (stage.kind == Std::kListRange)
      return build_.Prim(kIntAdd, {stage.call.arguments[0], index});
    if (ReadsText(stage.kind)) return CharacterAt(stage, index);
    if (stage.kind == Std::kListReverse) {
      Var last = build_.Prim(kIntSubtract, {turns_.at(&stage), Number(1)});
      return InputOf(stage, 0, build_.Prim(kIntSubtract, {last, index}));
    }
    Var element = InputOf(stage, 0, index);
    if (stage.kind == Std::kListZip)
      return Pair(stage, element, InputOf(stage, 1, index));
    if (stage.kind == Std::kListEnumerate) {
      if (stage.skips) {
        Var& counter = next_[counters_.at(&stage)];
        index = counter;
        counter = build_.Prim(kIntAdd, {index, Number(1)});
      }
      return Pair(stage, index, element);
    }
    if (stage.kind == Std::kListMap)
      return CallBack(stage, element, stage.parts.element);
    SkipUnless(CallBack(stage, element, Layout::kByte));
    return element;
  }

  // UTF-8's later bytes are 0x80 to 0xBF.
  Var CharacterAt(const ChainStage& stage, Var index) {
    Var text = stage.call.arguments[0];
    Var top = build_.Prim(
        kIntAnd, {build_.Prim(kStringByte, {text, index}), Number(0xC0)});
    SkipUnless(
        build_.Prim(kBoolNot, {build_.Prim(kIntEqual, {top, Number(0x80)})}));
    return build_.Call(stage.parts.model.function, stage.parts.element,
                       {text, index});
  }

  void SkipUnless(Var passes) {
    BlockId kept = function_.NewBlock();
    BlockId skipped = function_.NewBlock();
    build_.Branch(passes, kept, skipped);
    build_.MoveTo(skipped);
    build_.Jump(header_, next_);
    build_.MoveTo(kept);
  }

  Var Pair(const ChainStage& stage, Var first, Var second) {
    return build_.Construct(stage.parts.model.shape, {first, second});
  }

  Var CallBack(const ChainStage& stage, Var element, Layout result) {
    build_.set_line(stage.call.line);
    Var closure = stage.call.arguments[1];
    Vars arguments = {closure, element, stage.call.arguments[2]};
    if (!stage.code.empty()) return build_.Call(stage.code, result, arguments);
    arguments.insert(arguments.begin(),
                     build_.Field(stage.parts.model.shape, closure, 0));
    return build_.Define(result, {.op = Op::kCallCode, .arguments = arguments});
  }

  // The walk keeps its blocks, and its cursor becomes the index.
  void WriteIntoWalk(const Walk& walk, Var turns) {
    Replace(walk.start, Number(0));
    BlockId prepared = build_.block();
    header_ = walk.header;
    for (Instruction& instruction : build_.Reopen(header_)) {
      if (instruction.is_load()) build_.Add(std::move(instruction));
    }
    size_t own = function_.blocks[header_].parameters.size();
    bool counts = last_.skips && !chain_.lengths.empty();
    Var count = counts ? build_.AddParameter(header_, Layout::kInt) : turns;
    for (Var length : chain_.lengths) Replace(length, count);
    Replace(walk.item, BeginTurn(walk.cursor, turns, walk.exit));
    if (counts) next_[own] = build_.Prim(kIntAdd, {count, Number(1)});
    build_.Jump(walk.body);
    for (Var next : walk.nexts) Replace(next, next_[walk.cursor]);
    Vars& firsts = function_.blocks[walk.entry].terminator().arguments;
    firsts.resize(next_.size(), walk.start);
    for (BlockId id : chain_.walk_blocks) {
      Instruction& jump = function_.blocks[id].terminator();
      if (jump.Is(Op::kJump) && jump.targets[0] == header_)
        jump.arguments.insert(jump.arguments.end(), next_.begin() + own,
                              next_.end());
    }
    build_.MoveTo(prepared);
  }

  Var BeginList(Var turns, const Layouts& element) {
    if (chain_.reused)
      return WritablePrefix(build_, arrays_.at(*chain_.reused), turns,
                            element[0]);
    if (last_.skips)
      return build_.Prim(kArrayNew, {Least(turns, Number(kFirstCapacity))},
                         element);
    return build_.Prim(kArrayFilled, {turns, build_.Undefined(element[0])},
                       element);
  }

  // A loop of its own, which makes the list or counts its elements.
  void WriteWhole(Var turns) {
    Layouts element = {last_.parts.element};
    Var first = Number(0);
    Vars firsts(2 + numbered_.size(), first);
    if (!chain_.counts) firsts[1] = BeginList(turns, element);
    header_ = function_.NewBlock();
    BlockId exit = function_.NewBlock();
    Var index = build_.AddParameter(header_, Layout::kInt);
    Var so_far = build_.AddParameter(header_, function_.variables[firsts[1]]);
    build_.Jump(header_, firsts);
    build_.MoveTo(header_);
    if (chain_.reused) arrays_[*chain_.reused] = so_far;
    Var item = BeginTurn(0, turns, exit);
    if (chain_.counts) {
      next_[1] = build_.Prim(kIntAdd, {so_far, Number(1)});
    } else if (last_.skips) {
      next_[1] = build_.Prim(kArrayPush, {so_far, item}, element);
    } else {
      next_[1] = build_.Prim(kArrayStore, {so_far, index, item}, element);
    }
    build_.Jump(header_, next_);
    build_.MoveTo(exit);
    for (Var length : chain_.lengths) Replace(length, so_far);
    if (!chain_.counts) Replace(last_.call.result, so_far);
  }

  // Calls the stages as they were written.
  static Var Replay(const ChainStage& stage, CoreBuilder& build) {
    Instruction call = stage.call;
    for (size_t i = 0; i < stage.inputs.size(); ++i) {
      if (stage.inputs[i] != nullptr)
        call.arguments[i] = Replay(*stage.inputs[i], build);
    }
    return build.Define(Layout::kRef, std::move(call));
  }

  const Chain& chain_;
  const ChainStage& last_;
  Function& function_;
  CoreBuilder build_;
  Aliases aliases_;
  // The results of the instructions that are to go.
  absl::flat_hash_set<Var> removed_;

  absl::flat_hash_map<std::pair<const ChainStage*, size_t>, Var> arrays_;
  absl::flat_hash_map<const ChainStage*, Var> turns_;
  std::vector<const ChainStage*> numbered_;
  absl::flat_hash_map<const ChainStage*, size_t> counters_;
  BlockId header_ = kNoBlock;
  // The header's arguments for the next turn, as they stand.
  Vars next_;
};

}  // namespace

void WriteChain(const Chain& chain, Replays& replays, Function& function) {
  ChainWriter(chain, function).Run(replays);
}

}  // namespace dawn
