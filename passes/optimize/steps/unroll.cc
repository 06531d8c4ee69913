// Peels a turn off a loop that calls the elements of a constant list of
// closures, as a `choice` of parsers does. The copy knows its element, and so
// the code that it calls. Run again and again, it leaves no loop.
#include <algorithm>
#include <vector>

#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

constexpr size_t kLongestList = 24;
// In instructions: the loop, and what follows it up to the next join.
constexpr size_t kLargestCopied = 250;

bool IsListOfClosures(Constant constant) {
  return constant != nullptr && constant->kind == ConstantKind::kArray &&
         constant->has_code && constant->elements.size() <= kLongestList;
}

class Peeler {
 public:
  Peeler(const StdCalls& calls, Function& function)
      : calls_(calls),
        function_(function),
        flow_(function),
        definitions_(FindDefinitions(function)) {}

  bool Run() {
    for (BlockId header : flow_.order()) {
      if (!IsLoopHeader(flow_, header) || !WalksClosures(header)) continue;
      std::vector<BlockId> region = DominatedBy(header);
      if (region.empty()) continue;
      Peel(header, region);
      return true;
    }
    return false;
  }

 private:
  Constant ConstantOf(Var var) const {
    return definitions_[var] != nullptr ? definitions_[var]->constant : nullptr;
  }

  // Whether `next` is the index after `cursor`, or the rest of that list.
  bool Advances(Var next, Var cursor) const {
    const Instruction* step = definitions_[next];
    return step != nullptr &&
           (step->Is(Primitive::kIntAdd) ||
            calls_.CalleeOf(*step) == Std::kListWithoutEnds ||
            calls_.CalleeOf(*step) == Std::kListDrop) &&
           step->arguments[0] == cursor &&
           ConstantOf(step->arguments[1]) == IntConstant(1);
  }

  // The constant that a parameter starts as, if every turn advances it.
  Constant StartOf(BlockId header, size_t index) const {
    Constant start = nullptr;
    for (BlockId from : flow_.predecessors(header)) {
      Var given = function_.blocks[from].terminator().arguments[index];
      if (flow_.Dominates(header, from)) {
        if (!Advances(given, function_.blocks[header].parameters[index]))
          return nullptr;
      } else if (ConstantOf(given) == nullptr ||
                 (start != nullptr && start != ConstantOf(given))) {
        return nullptr;
      } else {
        start = ConstantOf(given);
      }
    }
    return start;
  }

  bool WalksClosures(BlockId header) const {
    const Vars& parameters = function_.blocks[header].parameters;
    for (size_t i = 0; i < parameters.size(); ++i) {
      Constant start = StartOf(header, i);
      if (start == nullptr) continue;
      bool calls_code = false;
      // The last copy is the turn that finds the list at its end.
      bool has_list = IsListOfClosures(start) || start == ArrayConstant({});
      for (BlockId id : flow_.LoopAt(header)) {
        for (const Instruction& it : function_.blocks[id].instructions) {
          calls_code = calls_code || it.Is(Op::kCallCode);
          if (it.arguments.size() != 2 || it.arguments[1] != parameters[i])
            continue;
          Constant list = ConstantOf(it.arguments[0]);
          has_list = has_list || (IsListOfClosures(list) && start->bits >= 0 &&
                                  start->bits <= std::ssize(list->elements));
        }
      }
      if (calls_code && has_list) return true;
    }
    return false;
  }

  // No other block uses the variables of these. Empty if they are too large.
  std::vector<BlockId> DominatedBy(BlockId header) const {
    std::vector<BlockId> region;
    size_t size = 0;
    for (BlockId id : flow_.order()) {
      if (!flow_.Dominates(header, id)) continue;
      region.push_back(id);
      size += function_.blocks[id].instructions.size();
      if (size > kLargestCopied) return {};
    }
    return region;
  }

  // The loop is entered through the copy, whose next turn is the original.
  void Peel(BlockId header, const std::vector<BlockId>& region) {
    std::vector<BlockId> new_block(function_.blocks.size(), kNoBlock);
    for (BlockId id : region) new_block[id] = function_.NewBlock();
    std::vector<Var> new_var(function_.variables.size(), kNoVar);
    auto define = [&](Var& var) {
      Var copy = function_.NewVar(function_.variables[var]);
      var = new_var[var] = copy;
    };
    for (BlockId id : region) {
      Block& copy = function_.blocks[new_block[id]] = function_.blocks[id];
      for (Var& parameter : copy.parameters) define(parameter);
      for (Instruction& instruction : copy.instructions) {
        for (Var& argument : instruction.arguments) {
          if (new_var[argument] != kNoVar) argument = new_var[argument];
        }
        if (instruction.result != kNoVar) define(instruction.result);
        for (BlockId& target : instruction.targets) {
          if (target != header && new_block[target] != kNoBlock)
            target = new_block[target];
        }
      }
    }
    for (BlockId from : flow_.predecessors(header)) {
      if (!flow_.Dominates(header, from))
        function_.blocks[from].terminator().targets[0] = new_block[header];
    }
  }

  const StdCalls& calls_;
  Function& function_;
  ControlFlow flow_;
  std::vector<const Instruction*> definitions_;
};

}  // namespace

bool PeelLoopOverClosures(const StdCalls& calls, Function& function) {
  bool has_list = false;
  bool calls_code = false;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      calls_code = calls_code || instruction.Is(Op::kCallCode);
      has_list =
          has_list || (instruction.Is(Op::kConstant) &&
                       instruction.constant->kind == ConstantKind::kArray);
    }
  }
  return has_list && calls_code && Peeler(calls, function).Run();
}

}  // namespace dawn
