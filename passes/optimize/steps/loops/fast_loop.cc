// The blocks are copied in reverse postorder, so each edge that a test rules
// out is gone before its target is looked at. What does not change goes to the
// preheader, and a branch that is seldom taken is ruled out there if it can be.
#include "passes/optimize/steps/loops/fast_loop.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/loops/preheader.h"
#include "passes/optimize/steps/loops/ranges.h"
#include "passes/optimize/steps/loops/taken_row.h"

namespace dawn {
namespace {

using enum Primitive;

// In instructions.
constexpr int kCostOfCall = 25;
constexpr int kDeepestSum = 3;

bool IsUpdate(const Instruction& instruction) {
  return instruction.Is(kArraySet) || instruction.Is(kArrayStore) ||
         instruction.Is(kArrayVacate) || instruction.Is(kArrayPush) ||
         instruction.Is(kArrayAppend) || instruction.Is(kArraySlice);
}

bool IsBoundsTest(const Instruction& test) {
  return test.Is(kIntWithin) || test.Is(kIntLessUnsigned);
}

class FastLoopWriter {
 public:
  FastLoopWriter(Function& function, const LoopFacts& facts, const Loop& loop,
                 std::span<const BlockId> exits, const Suppositions& supposed)
      : function_(function),
        facts_(facts),
        loop_(loop),
        exits_(exits),
        supposed_(supposed),
        result_{.entry = function.NewBlock()},
        slow_(function.NewBlock()),
        before_(function, facts.definitions, result_.entry, slow_,
                function.blocks[loop.header()].terminator().line),
        build_(function),
        ranges_(facts.flow, before_),
        lists_(supposed) {}

  FastLoop Run() {
    for (BlockId id : loop_.blocks()) blocks_[id] = function_.NewBlock();
    for (BlockId id : exits_) blocks_[id] = function_.NewBlock();
    Vars firsts = Start();
    for (BlockId id : loop_.blocks()) CopyBlock(id);
    for (BlockId id : exits_) CopyBlock(id);
    build_.MoveTo(slow_);
    build_.Jump(loop_.header(), firsts);
    if (taken_) TakeRowOut(firsts);
    before_.build().Jump(blocks_[loop_.header()], firsts);
    result_.has_tests = before_.has_tests();
    result_.found = lists_.Found();
    return result_;
  }

 private:
  // Gives the values that the header's parameters have in the first turn.
  Vars Start() {
    Vars parameters = function_.blocks[loop_.header()].parameters;
    Vars firsts;
    for (int i = 0; i < parameters.size(); ++i) {
      Layout layout = function_.variables[parameters[i]];
      Var first = before_.build().AddParameter(result_.entry, layout);
      Var copy = AddParameter(loop_.header(), parameters[i]);
      if (auto list = supposed_.find(i); list != supposed_.end()) {
        lists_.SetNewest(i, copy);
        first = before_.build().Prim(kArrayClaim, {first},
                                     OuterLayouts(list->second));
      }
      if (std::optional<Stride> stride = loop_.StrideOf(i, facts_.definitions))
        ranges_.AddCounter(copy, KnownFirst(i).value_or(first), *stride);
      firsts.push_back(first);
    }
    // After every claim, as the slow loop goes on with what those give.
    for (const auto& [i, list] : supposed_) {
      before_.Require(before_.build().Prim(kArrayCanStore, {firsts[i]},
                                           OuterLayouts(list)));
      if (list.row != kNoVar) {
        taken_list_ = i;
        taken_.emplace(before_, firsts[i], *Early(list.row));
        for (Var parameter : parameters)
          is_rows_[parameter] = parameter == parameters[i];
      }
      if (!list.resizes)
        lengths_[i] = list.row != kNoVar
                          ? taken_->length()
                          : before_.Compute(kObjectLength, {firsts[i]});
    }
    return firsts;
  }

  static Layouts LayoutsOf(const Supposition& list) {
    return list.layouts.empty() ? Layouts{Layout::kRef} : list.layouts;
  }
  static Layouts OuterLayouts(const Supposition& list) {
    return list.row != kNoVar ? Layouts{Layout::kRef} : LayoutsOf(list);
  }

  // The value of an original's variable, if it is a sum of what the loop is
  // given, even before the copy has come to it.
  std::optional<Var> Early(Var var, int depth = 0) {
    if (!loop_.Defines(var)) return before_.Import(var);
    const Instruction* sum = facts_.definitions[var];
    if (sum == nullptr || depth > kDeepestSum) return std::nullopt;
    if (sum->Is(Op::kConstant)) return before_.Compute(*sum, Layout::kInt);
    if (!sum->Is(kIntAdd) && !sum->Is(kIntSubtract)) return std::nullopt;
    Instruction again = *sum;
    for (Var& argument : again.arguments) {
      std::optional<Var> early = Early(argument, depth + 1);
      if (!early) return std::nullopt;
      argument = *early;
    }
    return before_.Compute(std::move(again), Layout::kInt);
  }

  // Only once it is out of its list can a row be seen to be unshared. If it is
  // not, it goes back for the slow loop.
  void TakeRowOut(Vars& firsts) {
    CoreBuilder& build = before_.build();
    Layouts layouts = LayoutsOf(supposed_.at(taken_list_));
    Var row = build.Prim(kArrayClaim, {taken_->TakeOut()}, layouts);
    BlockId unshared = function_.NewBlock();
    BlockId shared = function_.NewBlock();
    build.Branch(build.Prim(kArrayCanStore, {row}, layouts), unshared, shared);
    build.MoveTo(shared);
    firsts[taken_list_] = taken_->PutBack(build, row);
    build.Jump(loop_.header(), firsts);
    build.MoveTo(unshared);
    firsts[taken_list_] = row;
  }

  // A loop that updates lists may be entered after any turn of the slow one.
  std::optional<Var> KnownFirst(int index) {
    if (!supposed_.empty() || loop_.entries().size() != 1) return std::nullopt;
    return before_.Import(
        function_.blocks[loop_.entries()[0]].terminator().arguments[index]);
  }

  Var AddParameter(BlockId block, Var original) {
    Var copy =
        build_.AddParameter(blocks_[block], function_.variables[original]);
    varying_.insert(copy);
    return copies_[original] = copy;
  }

  Var Copied(Var var) {
    return loop_.Defines(var) ? copies_.at(var) : before_.Import(var);
  }
  bool IsInvariant(Var var) const { return !varying_.contains(var); }

  void CopyBlock(BlockId id) {
    block_ = id;
    build_.MoveTo(blocks_[id]);
    if (id != loop_.header() && !Enter()) {
      build_.Add({.op = Op::kUnreachable});
      return;
    }
    // A copy, as blocks are added meanwhile.
    std::vector<Instruction> instructions = function_.blocks[id].instructions;
    if (failing_.contains(id)) EndAtFailingRead(instructions);
    is_last_ = instructions.back().Is(Op::kUnreachable);
    for (Instruction& instruction : instructions) {
      build_.set_line(instruction.line);
      if (taken_ && CopyUseOfRows(instruction)) continue;
      NoteNestedUpdate(instruction);
      for (Var& argument : instruction.arguments) argument = Copied(argument);
      if (instruction.Is(Op::kSwitch)) {
        CopySwitch(std::move(instruction));
      } else if (instruction.Is(Op::kJump)) {
        CopyJump(std::move(instruction));
      } else if (instruction.result == kNoVar) {
        build_.Add(std::move(instruction));
      } else {
        Var original = instruction.result;
        Var copy = CopyValue(std::move(instruction));
        copies_[original] = copy;
      }
    }
  }

  bool IsRows(Var original) const {
    auto found = is_rows_.find(original);
    return found != is_rows_.end() && found->second;
  }

  void NoteNestedUpdate(const Instruction& store) {
    if (!store.Is(kArraySet) || store.layouts[0] != Layout::kRef) return;
    std::optional<int> list = lists_.ListOf(Copied(store.arguments[0]));
    if (list && Early(store.arguments[1]))
      result_.nested = {*list, store.arguments[1]};
  }

  // Says whether it has dealt with an instruction of the original, as it uses
  // the list whose row is taken out.
  bool CopyUseOfRows(Instruction use) {
    if (use.Is(Op::kJump)) return CopyJumpWithRows(std::move(use));
    auto count = std::ranges::count_if(use.arguments,
                                       [&](Var it) { return IsRows(it); });
    if (count == 0) return false;
    bool is_plain =
        use.Is(Op::kPrimitive) && count == 1 && IsRows(use.arguments[0]);
    const Instruction* stored = facts_.definitions[use.arguments.back()];
    for (Var& argument : use.arguments) argument = Copied(argument);
    std::optional<Var> result;
    if (is_plain && (use.arguments.size() < 2 || IsInvariant(use.arguments[1])))
      result =
          taken_->Apply(use, stored != nullptr && stored->Is(Op::kUndefined));
    if (!result) {
      lists_.GiveUp(taken_list_);
      return false;
    }
    is_rows_[use.result] = TakenRow::GivesRows(use);
    copies_[use.result] = *result;
    return true;
  }

  bool CopyJumpWithRows(Instruction jump) {
    if (blocks_.contains(jump.targets[0])) {
      const Vars& parameters = function_.blocks[jump.targets[0]].parameters;
      for (size_t i = 0; i < parameters.size(); ++i) {
        bool is_rows = IsRows(jump.arguments[i]);
        if (is_rows_.try_emplace(parameters[i], is_rows).first->second !=
            is_rows)
          lists_.GiveUp(taken_list_);
      }
      return false;
    }
    // On the way out the row goes back, which can be done only once.
    int count = 0;
    for (Var& argument : jump.arguments) {
      bool is_rows = IsRows(argument);
      argument = Copied(argument);
      if (!is_rows) continue;
      if (++count > 1) lists_.GiveUp(taken_list_);
      lists_.Read(argument);
      argument = taken_->PutBack(build_, argument);
    }
    CopyJump(std::move(jump));
    return true;
  }

  // Joins the edges that are left, if any. A parameter on which they agree is
  // not copied.
  bool Enter() {
    const std::vector<OwnedLists::Edge>& edges = edges_[block_];
    if (edges.empty()) return false;
    Vars parameters = function_.blocks[block_].parameters;
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (std::ranges::all_of(edges, [&](const OwnedLists::Edge& edge) {
            return edge.arguments[i] == edges[0].arguments[i];
          })) {
        copies_[parameters[i]] = edges[0].arguments[i];
        parameters[i] = kNoVar;
        continue;
      }
      parameters[i] = AddParameter(block_, parameters[i]);
      for (const OwnedLists::Edge& edge : edges)
        function_.blocks[edge.from].terminator().arguments.push_back(
            edge.arguments[i]);
    }
    lists_.Join(edges, parameters);
    return true;
  }

  // The slow path of `xs[i]` lends what it finds. In a flat list it finds
  // nothing, and panics.
  static void EndAtFailingRead(std::vector<Instruction>& instructions) {
    auto lend = std::ranges::find_if(
        instructions, [](const Instruction& it) { return it.Is(kArrayLend); });
    *lend = {.op = Op::kUnreachable, .line = lend->line};
    instructions.erase(lend + 1, instructions.end());
  }

  Var CopyValue(Instruction instruction) {
    Layout layout = function_.variables[instruction.result];
    std::optional<int> list = instruction.arguments.empty()
                                  ? std::nullopt
                                  : lists_.ListOf(instruction.arguments[0]);
    if (list) {
      lists_.Read(instruction.arguments[0]);
      if (std::optional<Var> known = AskOwned(*list, instruction))
        return *known;
    }
    if (CanGoBefore(instruction, layout))
      return before_.Compute(std::move(instruction), layout);

    bool updates = list && IsUpdate(instruction);
    bool reads = instruction.Is(kArrayGet) || instruction.Is(kArrayLend) ||
                 instruction.Is(kArrayLength) || instruction.Is(kObjectLength);
    std::vector<bool> is_invariant;
    for (size_t i = 0; i < instruction.arguments.size(); ++i) {
      Var argument = instruction.arguments[i];
      is_invariant.push_back(IsInvariant(argument));
      lists_.Read(argument);
      if (!is_last_ && (i > 0 || !(updates || reads))) lists_.Escape(argument);
    }
    if (updates && instruction.Is(kArraySet))
      instruction.primitive = kArrayStore;
    if (!IsCold(block_))
      result_.cost += instruction.Is(Op::kPrimitive) || IsRemovable(instruction)
                          ? 1
                          : kCostOfCall;
    Var result = build_.Define(layout, instruction);
    varying_.insert(result);
    ranges_.AddResult(instruction, result, is_invariant);
    if (updates) lists_.Update(*list, instruction, result);
    written_[result] = std::move(instruction);
    return result;
  }

  // The answers that follow from a list's being flat and unshared.
  std::optional<Var> AskOwned(int list, const Instruction& question) {
    if (question.Is(kArrayClaim)) {
      lists_.Claim(list, question.layouts);
      return question.arguments[0];
    }
    if (SaysFlatOrUnshared(question)) return before_.Truth();
    if ((question.Is(kArrayLength) || question.Is(kObjectLength)) &&
        lengths_.contains(list))
      return lengths_[list];
    return std::nullopt;
  }

  bool IsCold(BlockId block) const { return facts_.is_cold[block]; }

  // Whether it is cheap and safe even if the loop would never have reached it.
  bool CanGoBefore(const Instruction& instruction, Layout layout) {
    if (instruction.Is(Op::kConstant)) return true;
    const Vars& arguments = instruction.arguments;
    if (IsCold(block_) || !std::ranges::all_of(arguments, [&](Var argument) {
          return IsInvariant(argument) &&
                 (argument >= facts_.is_unsafe.size() ||
                  !facts_.is_unsafe[argument]);
        }))
      return false;
    if (instruction.Is(Op::kField)) return instruction.shape->is_only;
    if (!instruction.Is(Op::kPrimitive)) return false;
    if (instruction.Is(kArrayGet))
      return before_.IsWithin(arguments[1],
                              before_.Compute(kObjectLength, {arguments[0]}));
    if (instruction.Is(kObjectLength) || instruction.Is(kObjectIsArray) ||
        instruction.Is(kArrayLength) || instruction.Is(kStringSize) ||
        IsTextCast(instruction))
      return true;
    return InfoOf(instruction.primitive).purity == Purity::kPure &&
           !IsObject(layout) && std::ranges::none_of(arguments, [&](Var it) {
             return IsObject(function_.variables[it]);
           });
  }

  void CopyJump(Instruction jump) {
    BlockId target = jump.targets[0];
    for (Var argument : jump.arguments) lists_.Read(argument);
    if (target == loop_.header()) {
      lists_.Repeat(jump.arguments);
    } else if (blocks_.contains(target)) {
      edges_[target].push_back(
          {build_.block(), lists_.newest(), std::exchange(jump.arguments, {})});
    }
    if (blocks_.contains(target)) jump.targets[0] = blocks_[target];
    build_.Add(std::move(jump));
  }

  void CopySwitch(Instruction choice) {
    if (std::optional<BlockId> taken = Decide(choice)) {
      if (!IsCold(block_)) ++result_.tests_saved;
      return CopyJump({.op = Op::kJump, .targets = {*taken}});
    }
    if (!IsCold(block_)) ++result_.cost;
    for (BlockId& target : choice.targets) {
      if (!blocks_.contains(target)) continue;
      edges_[target].push_back({build_.block(), lists_.newest()});
      target = blocks_[target];
    }
    build_.Add(std::move(choice));
  }

  // The target that the fast loop always takes, if there can be one.
  std::optional<BlockId> Decide(const Instruction& choice) {
    Var test = choice.arguments[0];
    if (std::optional<int64_t> value = before_.ValueOf(test))
      return choice.targets[std::ranges::find(choice.numbers, *value) -
                            choice.numbers.begin()];
    const Instruction* definition = DefinitionOf(test);
    if (IsCold(block_) || choice.numbers.size() != 1 || definition == nullptr ||
        !definition->Is(Op::kPrimitive) ||
        InfoOf(definition->primitive).result != PrimitiveType::kBool)
      return std::nullopt;
    // A copy, as more instructions are written meanwhile.
    Instruction question = *definition;
    BlockId yes = choice.targets[choice.numbers[0] == 0 ? 1 : 0];
    BlockId no = choice.targets[choice.numbers[0] == 0 ? 0 : 1];
    if (IsBoundsTest(question) && IsCold(no) && !IsCold(yes)) {
      if (IsInRange(question)) return yes;
      NoteFailingRead(question, no);
      return std::nullopt;
    }
    if (IsInvariant(test) && IsCold(yes) != IsCold(no)) {
      before_.Require(test, IsCold(no));
      return IsCold(no) ? yes : no;
    }
    NoteComparison(question, yes, no);
    return std::nullopt;
  }

  const Instruction* DefinitionOf(Var var) const {
    auto found = written_.find(var);
    return found != written_.end() ? &found->second : before_.DefinitionOf(var);
  }

  bool IsInRange(const Instruction& test) {
    Var index = test.arguments[0];
    Var bound = test.arguments[1];
    if (!IsInvariant(bound)) return false;
    if (!IsInvariant(index))
      return ranges_.Prove(block_, loop_.AlwaysRuns(block_), index, bound);
    before_.RequireWithin(index, bound);
    return true;
  }

  // A test of `xs[i]` that stays need not go on with a trie.
  void NoteFailingRead(const Instruction& test, BlockId slow_path) {
    const Instruction* length = DefinitionOf(test.arguments[1]);
    if (length == nullptr || !length->Is(kObjectLength) ||
        !loop_.Contains(slow_path) ||
        facts_.flow.predecessors(slow_path).size() != 1)
      return;
    const std::vector<Instruction>& path =
        function_.blocks[slow_path].instructions;
    auto lend = std::ranges::find_if(
        path, [](const Instruction& it) { return it.Is(kArrayLend); });
    if (lend == path.end()) return;
    Var lender = lend->arguments[0];
    if (copies_.contains(lender)) lender = copies_[lender];
    // An owned list that keeps its length had that read before the loop.
    std::optional<int> owned = lists_.ListOf(lender);
    if (length->arguments[0] != lender &&
        (!owned || !lengths_.contains(*owned) ||
         lengths_[*owned] != test.arguments[1]))
      return;
    if (IsInvariant(lender)) {
      before_.Require(before_.Compute(kObjectIsArray, {lender}));
    } else if (!owned) {
      return;
    }
    failing_.insert(slow_path);
  }

  void NoteComparison(const Instruction& test, BlockId yes, BlockId no) {
    bool is_limit = test.Is(kIntLess) && loop_.AlwaysRuns(block_) &&
                    loop_.Contains(yes) != loop_.Contains(no);
    for (size_t side = 0; side < test.arguments.size(); ++side) {
      Var value = test.arguments[side];
      if (!ranges_.Follows(value)) continue;
      if (!is_limit || !IsInvariant(test.arguments[1 - side])) {
        ranges_.AddChoice(block_, value);
        continue;
      }
      using enum Ranges::Side;
      Ranges::Side stays = loop_.Contains(yes)
                               ? (side == 0 ? kBelow : kAbove)
                               : (side == 0 ? kAtLeast : kAtMost);
      ranges_.AddLimit(block_, value, stays, test.arguments[1 - side]);
    }
  }

  Function& function_;
  const LoopFacts& facts_;
  const Loop& loop_;
  std::span<const BlockId> exits_;
  const Suppositions& supposed_;
  FastLoop result_;
  BlockId slow_;
  Preheader before_;
  CoreBuilder build_;
  Ranges ranges_;
  OwnedLists lists_;

  // The original of the block that is being written, and whether the program
  // never gets past it.
  BlockId block_ = kNoBlock;
  bool is_last_ = false;
  // From originals to copies.
  absl::flat_hash_map<BlockId, BlockId> blocks_;
  absl::flat_hash_map<Var, Var> copies_;
  absl::flat_hash_map<BlockId, std::vector<OwnedLists::Edge>> edges_;
  // The originals of the slow paths that can only panic.
  absl::flat_hash_set<BlockId> failing_;
  absl::flat_hash_set<Var> varying_;
  absl::flat_hash_map<Var, Instruction> written_;
  // Of the owned lists, by the index of their parameter.
  absl::flat_hash_map<int, Var> lengths_;
  // The row that is taken out, its list, and the originals that hold that list.
  std::optional<TakenRow> taken_;
  int taken_list_ = -1;
  absl::flat_hash_map<Var, bool> is_rows_;
};

}  // namespace

LoopFacts::LoopFacts(const Function& function)
    : flow(function),
      definitions(FindDefinitions(function)),
      is_cold(FindColdBlocks(function, flow)),
      is_unsafe(FindUnsafeToRead(function)) {}

FastLoop WriteFastLoop(Function& function, const LoopFacts& facts,
                       const Loop& loop, std::span<const BlockId> exits,
                       const Suppositions& supposed) {
  return FastLoopWriter(function, facts, loop, exits, supposed).Run();
}

}  // namespace dawn
