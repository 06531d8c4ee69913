#include "passes/optimize/steps/loops/close_loop.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"

namespace dawn {
namespace {

// A *gate* is a block outside the loop whose nearest dominator is inside. Each
// outside use of a variable lies under one gate, and takes it from a parameter
// of that gate.
class LoopCloser {
 public:
  LoopCloser(Function& function, const ControlFlow& flow, const Loop& loop)
      : function_(function),
        flow_(flow),
        loop_(loop),
        gates_(function.blocks.size(), kNoBlock) {
    for (BlockId id : flow.order()) {
      if (id == kEntryBlock || loop.Contains(id)) continue;
      BlockId above = flow.dominator(id);
      gates_[id] = loop.Contains(above) ? id : gates_[above];
    }
  }

  std::vector<BlockId> Run() {
    std::vector<BlockId> exits;
    for (BlockId id : loop_.blocks()) {
      for (BlockId target : Targets(id)) {
        if (!loop_.Contains(target) && !jumps_.contains({id, target}))
          exits.push_back(JumpBetween(id, target));
      }
    }
    // By index, as a new parameter may add blocks and lengthen this very jump.
    for (BlockId id : flow_.order()) {
      if (gates_[id] == kNoBlock) continue;
      for (size_t at = 0; at < function_.blocks[id].instructions.size(); ++at) {
        auto arguments = [&]() -> Vars& {
          return function_.blocks[id].instructions[at].arguments;
        };
        for (size_t i = 0; i < arguments().size(); ++i) {
          if (!loop_.Defines(arguments()[i])) continue;
          Var parameter = ParameterFor(arguments()[i], gates_[id]);
          arguments()[i] = parameter;
        }
      }
    }
    return exits;
  }

 private:
  BlockIds Targets(BlockId block) const {
    const Instruction& last = function_.blocks[block].terminator();
    return {last.targets.begin(), last.targets.end()};
  }

  // The block whose JUMP carries arguments along an edge.
  BlockId JumpBetween(BlockId from, BlockId to) {
    if (function_.blocks[from].terminator().Is(Op::kJump)) return from;
    auto [found, is_new] = jumps_.try_emplace({from, to}, kNoBlock);
    if (!is_new) return found->second;
    BlockId between = found->second = function_.NewBlock();
    Instruction& last = function_.blocks[from].terminator();
    std::ranges::replace(last.targets, to, between);
    function_.blocks[between].instructions = {
        {.op = Op::kJump, .targets = {to}, .line = last.line}};
    return between;
  }

  Var ParameterFor(Var var, BlockId gate) {
    if (auto found = parameters_.find({var, gate}); found != parameters_.end())
      return found->second;
    Var parameter = function_.NewVar(function_.variables[var]);
    parameters_[{var, gate}] = parameter;
    size_t index = function_.blocks[gate].parameters.size();
    function_.blocks[gate].parameters.push_back(parameter);
    for (BlockId from : flow_.predecessors(gate)) {
      Var given = loop_.Contains(from) ? var : ParameterFor(var, gates_[from]);
      BlockId jump = JumpBetween(from, gate);
      Vars& arguments = function_.blocks[jump].terminator().arguments;
      arguments.resize(index + 1);
      arguments[index] = given;
    }
    return parameter;
  }

  Function& function_;
  const ControlFlow& flow_;
  const Loop& loop_;
  std::vector<BlockId> gates_;
  absl::flat_hash_map<std::pair<BlockId, BlockId>, BlockId> jumps_;
  absl::flat_hash_map<std::pair<Var, BlockId>, Var> parameters_;
};

}  // namespace

std::vector<BlockId> CloseLoop(Function& function, const ControlFlow& flow,
                               const Loop& loop) {
  return LoopCloser(function, flow, loop).Run();
}

}  // namespace dawn
