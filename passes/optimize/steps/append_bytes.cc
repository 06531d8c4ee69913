// Text is often built a character at a time. std finds an ASCII character's
// string in a table, and any other character takes another branch, so the
// append first moves up into the branches that choose its piece.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

using enum Primitive;

// Each gets a copy of the append.
constexpr size_t kMostBranches = 12;

class ByteAppender {
 public:
  explicit ByteAppender(Function& function)
      : function_(function),
        flow_(function),
        build_(function),
        uses_(CountUses(function)),
        depths_(flow_.LoopDepths()),
        is_cold_(FindColdBlocks(function, flow_)) {}

  bool Run() {
    for (BlockId id : flow_.order()) Survey(id);
    // The last block first, as an append may move up through several joins.
    for (size_t i = flow_.order().size(); i-- > 0;) {
      BlockId id = flow_.order()[i];
      if (depths_[id] == 0 || is_cold_[id]) continue;
      MoveUp(id);
      Rewrite(id);
    }
    return changed_;
  }

 private:
  // A string of one byte: a constant, or else the variable that has the byte.
  struct Byte {
    Constant constant = nullptr;
    Var variable = kNoVar;
  };

  // Whether each element is the string of one byte, which is its index.
  bool IsTableOfBytes(Constant table) {
    auto [found, is_new] = is_table_.try_emplace(table, true);
    for (size_t i = 0; is_new && found->second && i < table->elements.size();
         ++i)
      found->second =
          table->elements[i]->kind == ConstantKind::kText &&
          table->elements[i]->text.str().size() == 1 &&
          static_cast<uint8_t>(table->elements[i]->text.str()[0]) == i;
    return found->second;
  }

  void Survey(BlockId id) {
    const Block& block = function_.blocks[id];
    for (size_t i = 0; i < block.parameters.size() && IsJoin(id); ++i) {
      if (std::ranges::any_of(flow_.predecessors(id), [&](BlockId from) {
            Var given = function_.blocks[from].terminator().arguments[i];
            return bytes_.contains(given) || may_be_byte_.contains(given);
          }))
        may_be_byte_.insert(block.parameters[i]);
    }
    for (const Instruction& it : block.instructions) {
      if (it.Is(Op::kConstant) && it.constant->kind == ConstantKind::kArray)
        arrays_[it.result] = it.constant;
      if (it.Is(Op::kConstant) && it.constant->kind == ConstantKind::kText &&
          it.constant->text.str().size() == 1)
        bytes_[it.result] = {.constant = IntConstant(static_cast<uint8_t>(
                                 it.constant->text.str()[0]))};
      if (it.Is(kArrayGet) && arrays_.contains(it.arguments[0]) &&
          IsTableOfBytes(arrays_[it.arguments[0]]))
        bytes_[it.result] = {.variable = it.arguments[1]};
    }
  }

  bool IsJoin(BlockId id) const {
    const BlockIds& ways_in = flow_.predecessors(id);
    return id != kEntryBlock && ways_in.size() <= kMostBranches &&
           !IsLoopHeader(flow_, id) &&
           std::ranges::all_of(ways_in, [&](BlockId from) {
             return function_.blocks[from].terminator().Is(Op::kJump);
           });
  }

  // If a join starts by appending its parameter to a string from above it, the
  // parameter becomes the result of that.
  void MoveUp(BlockId id) {
    Block& block = function_.blocks[id];
    auto append =
        std::ranges::find_if_not(block.instructions, &Instruction::is_load);
    if (!append->Is(kStringConcat)) return;
    Var text = append->arguments[0];
    Var piece = append->arguments[1];
    size_t position =
        std::ranges::find(block.parameters, piece) - block.parameters.begin();
    if (position == block.parameters.size() || !may_be_byte_.contains(piece) ||
        uses_[piece] != 1 || std::ranges::count(block.parameters, text) > 0 ||
        std::any_of(block.instructions.begin(), append,
                    [&](const Instruction& it) { return it.result == text; }))
      return;
    build_.set_line(append->line);
    block.parameters[position] = append->result;
    block.instructions.erase(append);
    for (BlockId from : flow_.predecessors(id)) {
      Instruction jump = std::move(function_.blocks[from].terminator());
      function_.blocks[from].instructions.pop_back();
      build_.MoveTo(from);
      jump.arguments[position] =
          build_.Prim(kStringConcat, {text, jump.arguments[position]});
      build_.Add(std::move(jump));
    }
    changed_ = true;
  }

  void Rewrite(BlockId id) {
    for (Instruction& instruction : build_.Reopen(id)) {
      build_.set_line(instruction.line);
      auto byte = instruction.Is(kStringConcat)
                      ? bytes_.find(instruction.arguments[1])
                      : bytes_.end();
      if (byte != bytes_.end()) {
        instruction.primitive = kStringPushByte;
        instruction.arguments[1] = byte->second.constant != nullptr
                                       ? build_.Load(byte->second.constant)
                                       : byte->second.variable;
        changed_ = true;
      }
      build_.Add(std::move(instruction));
    }
  }

  Function& function_;
  ControlFlow flow_;
  CoreBuilder build_;
  std::vector<int> uses_;
  std::vector<int> depths_;
  std::vector<bool> is_cold_;
  absl::flat_hash_map<Var, Constant> arrays_;
  absl::flat_hash_map<Constant, bool> is_table_;
  absl::flat_hash_map<Var, Byte> bytes_;
  // The parameters of joins that some way in gives such a string.
  absl::flat_hash_set<Var> may_be_byte_;
  bool changed_ = false;
};

}  // namespace

bool AppendBytes(Function& function) {
  return HasPrimitive(function, kStringConcat) && ByteAppender(function).Run();
}

}  // namespace dawn
