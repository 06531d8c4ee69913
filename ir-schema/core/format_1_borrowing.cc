#include "ir-schema/core/format_1_borrowing.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/lent.h"
#include "ir-schema/core/parameter_uses.h"
#include "ir-schema/core/summary.h"

namespace dawn {
namespace {

// A block borrowed what the caller or a constant keeps alive, and a part of an
// object that was still to be used.
class BlockBorrowing {
 public:
  explicit BlockBorrowing(Function& function)
      : function_(function),
        flow_(function),
        is_lent_(FindLent(function)),
        parents_(function.variables.size(), kNoVar),
        homes_(function.variables.size()),
        users_(function.variables.size()) {}

  void Declare() {
    Survey();
    for (BlockId id : flow_.order()) {
      for (Var parameter : function_.blocks[id].parameters) {
        if (id != kEntryBlock &&
            function_.variables[parameter] == Layout::kRef &&
            (is_lent_[parameter] || HasLiveAncestor(parameter, id)))
          function_.borrowed_in_blocks.push_back(parameter);
      }
    }
    std::ranges::sort(function_.borrowed_in_blocks);
  }

 private:
  void Survey() {
    for (BlockId id : flow_.order()) {
      const Block& block = function_.blocks[id];
      for (size_t i = 0; i < block.parameters.size(); ++i) {
        homes_[block.parameters[i]] = id;
        parents_[block.parameters[i]] = CommonParent(id, i);
      }
      for (const Instruction& instruction : block.instructions) {
        for (Var argument : instruction.arguments)
          users_[argument].push_back(id);
        if (instruction.result == kNoVar) continue;
        homes_[instruction.result] = id;
        if (instruction.lends_result() && !is_lent_[instruction.result])
          parents_[instruction.result] = instruction.arguments[0];
      }
    }
  }

  Var CommonParent(BlockId block, size_t index) const {
    Var common = kNoVar;
    for (BlockId from : flow_.predecessors(block)) {
      Var parent =
          parents_[function_.blocks[from].terminator().arguments[index]];
      if (parent == kNoVar || (common != kNoVar && parent != common) ||
          flow_.Dominates(block, from))
        return kNoVar;
      common = parent;
    }
    return common;
  }

  bool HasLiveAncestor(Var var, BlockId block) const {
    for (var = parents_[var]; var != kNoVar; var = parents_[var]) {
      // It is live on the way back from each use to its definition.
      std::vector<BlockId> pending = users_[var];
      absl::flat_hash_set<BlockId> seen = {homes_[var]};
      while (!pending.empty()) {
        BlockId at = pending.back();
        pending.pop_back();
        if (!seen.insert(at).second) continue;
        if (at == block) return true;
        for (BlockId from : flow_.predecessors(at)) pending.push_back(from);
      }
    }
    return false;
  }

  Function& function_;
  ControlFlow flow_;
  std::vector<bool> is_lent_;
  // The object that each variable was read from.
  std::vector<Var> parents_;
  // The block that defines each variable, and those that use it.
  std::vector<BlockId> homes_;
  std::vector<std::vector<BlockId>> users_;
};

}  // namespace

void DeclareBorrowing(CoreModule& program) {
  Summary summary = Summarize(program);
  DecideBorrowing(summary);
  for (int i = 0; i < summary.size(); ++i) {
    Function& function = program.functions()[i];
    function.borrowed = summary.signatures[i].borrowed;
    BlockBorrowing(function).Declare();
  }
}

}  // namespace dawn
