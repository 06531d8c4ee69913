// `desugar` evaluates the pieces of an interpolation first, so its appends come
// one after another, and their sizes can be added up before the first.
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

// A new string has this much room to spare anyway.
constexpr int64_t kSpareBytes = 8;
// Each piece is read twice, so a longer run would keep many registers busy.
constexpr size_t kMostPieces = 32;

class TextSizer {
 public:
  explicit TextSizer(Function& function)
      : function_(function),
        build_(function),
        uses_(CountUses(function)),
        is_cold_(FindColdBlocks(function, ControlFlow(function))),
        texts_(function.variables.size()),
        is_sized_(function.variables.size()) {
    for (const Instruction* source : FindDefinitions(function)) {
      if (source == nullptr) continue;
      if (source->Is(Op::kConstant)) texts_[source->result] = source->constant;
      is_sized_[source->result] = source->Is(Primitive::kStringExpect);
    }
  }

  bool Run() {
    for (BlockId id = kEntryBlock; id < function_.blocks.size(); ++id) {
      if (!is_cold_[id]) Rewrite(id);
    }
    return changed_;
  }

 private:
  void Rewrite(BlockId id) {
    std::vector<Instruction> instructions = build_.Reopen(id);
    size_t end_of_run = 0;
    for (size_t i = 0; i < instructions.size(); ++i) {
      Instruction& append = instructions[i];
      if (i >= end_of_run && append.Is(Primitive::kStringConcat)) {
        build_.set_line(append.line);
        Vars pieces = PiecesFrom(instructions, i, end_of_run);
        if (!is_sized_[append.arguments[0]])
          append.arguments[0] = WithRoomFor(append.arguments[0], pieces);
      }
      build_.set_line(append.line);
      build_.Add(std::move(append));
    }
  }

  // What the run that starts at `first` appends. Only constants may be loaded
  // between its appends.
  Vars PiecesFrom(const std::vector<Instruction>& instructions, size_t first,
                  size_t& end) const {
    Vars pieces = {instructions[first].arguments[1]};
    Var so_far = instructions[first].result;
    for (end = first + 1; pieces.size() < kMostPieces; ++end) {
      const Instruction& next = instructions[end];
      if (next.Is(Op::kConstant)) continue;
      if (!next.Is(Primitive::kStringConcat) || next.arguments[0] != so_far ||
          uses_[so_far] != 1)
        break;
      pieces.push_back(next.arguments[1]);
      so_far = next.result;
    }
    return pieces;
  }

  Var WithRoomFor(Var text, const Vars& pieces) {
    int64_t known = 0;
    Vars unknown;
    for (Var piece : pieces) {
      if (texts_[piece] != nullptr) {
        known += std::ssize(texts_[piece]->text.str());
      } else {
        unknown.push_back(piece);
      }
    }
    // The first append makes room for itself, and for a short ending.
    bool is_first_unknown = texts_[pieces[0]] == nullptr;
    if (pieces.size() == 1 ||
        (unknown.size() == (is_first_unknown ? 1 : 0) && known <= kSpareBytes))
      return text;
    Var size = build_.Load(IntConstant(known));
    for (Var piece : unknown)
      size = build_.Prim(Primitive::kIntAdd,
                         {size, build_.Prim(Primitive::kStringSize, {piece})});
    changed_ = true;
    return build_.Prim(Primitive::kStringExpect, {text, size});
  }

  Function& function_;
  CoreBuilder build_;
  std::vector<int> uses_;
  std::vector<bool> is_cold_;
  std::vector<Constant> texts_;
  std::vector<bool> is_sized_;
  bool changed_ = false;
};

}  // namespace

bool SizeTexts(Function& function) {
  return HasPrimitive(function, Primitive::kStringConcat) &&
         TextSizer(function).Run();
}

}  // namespace dawn
