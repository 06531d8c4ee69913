#include "ir-schema/core/control_flow.h"

#include <algorithm>
#include <utility>

#include "absl/container/fixed_array.h"

namespace dawn {

std::vector<BlockId> BlockOrder(const Function& function) {
  if (function.blocks.size() == 1) return {kEntryBlock};
  std::vector<BlockId> order;
  order.reserve(function.blocks.size());
  absl::FixedArray<bool> seen(function.blocks.size(), false);
  // Each block with its targets that are left. Going last target first puts the
  // first target first in the order.
  struct Visit {
    BlockId block;
    int left;
    const BlockId* targets;
  };
  absl::FixedArray<Visit, 64> stack(function.blocks.size());
  size_t depth = 0;
  auto enter = [&](BlockId block) {
    const auto& targets = function.blocks[block].terminator().targets;
    seen[block] = true;
    stack[depth++] = {block, static_cast<int>(targets.size()), targets.data()};
  };
  enter(kEntryBlock);
  while (depth > 0) {
    Visit& top = stack[depth - 1];
    if (top.left == 0) {
      order.push_back(top.block);
      --depth;
    } else if (BlockId target = top.targets[--top.left]; !seen[target]) {
      enter(target);
    }
  }
  std::reverse(order.begin(), order.end());
  return order;
}

ControlFlow::ControlFlow(const Function& function)
    : order_(BlockOrder(function)),
      rank_(function.blocks.size(), -1),
      predecessors_(function.blocks.size()) {
  for (int i = 0; i < order_.size(); ++i) rank_[order_[i]] = i;
  for (BlockId block : order_) {
    for (BlockId target : function.blocks[block].terminator().targets)
      predecessors_[target].push_back(block);
  }
  FindDominators();
}

// Cooper, Harvey and Kennedy's iteration.
void ControlFlow::FindDominators() {
  std::vector<BlockId> parent(rank_.size(), kNoBlock);
  parent[kEntryBlock] = kEntryBlock;
  auto meet = [&](BlockId a, BlockId b) {
    while (a != b) {
      while (rank_[a] > rank_[b]) a = parent[a];
      while (rank_[b] > rank_[a]) b = parent[b];
    }
    return a;
  };
  // The edges that the first sweep could not follow yet.
  absl::InlinedVector<std::pair<BlockId, BlockId>, 8> backward;
  auto sweep = [&] {
    bool changed = false;
    for (BlockId block : std::span(order_).subspan(1)) {
      BlockId common = kNoBlock;
      // Latest first, so that a long `else if` chain is climbed only once.
      for (auto from = predecessors_[block].rbegin();
           from != predecessors_[block].rend(); ++from) {
        if (parent[*from] < 0) {
          backward.emplace_back(*from, block);
        } else {
          common = common < 0 ? *from : meet(common, *from);
        }
      }
      changed |= std::exchange(parent[block], common) != common;
    }
    return changed;
  };
  auto number = [&] {
    subtree_size_.assign(rank_.size(), 1);
    for (size_t i = order_.size() - 1; i > 0; --i)
      subtree_size_[parent[order_[i]]] += subtree_size_[order_[i]];
    enter_.assign(rank_.size(), 0);
    absl::FixedArray<int, 256> next_child(rank_.size(), 1);
    for (BlockId block : std::span(order_).subspan(1)) {
      enter_[block] = next_child[parent[block]];
      next_child[parent[block]] += subtree_size_[block];
      next_child[block] = enter_[block] + 1;
    }
  };
  sweep();
  number();
  // One sweep is enough unless a loop has several ways in.
  if (!std::ranges::all_of(backward, [&](std::pair<BlockId, BlockId> edge) {
        return Dominates(edge.second, edge.first);
      })) {
    while (sweep()) {
    }
    number();
  }
  dominators_ = std::move(parent);
}

std::vector<BlockId> ControlFlow::LoopAt(BlockId header) const {
  std::vector<BlockId> blocks;
  absl::InlinedVector<BlockId, 32> pending;
  for (BlockId from : predecessors_[header]) {
    if (Dominates(header, from)) pending.push_back(from);
  }
  if (pending.empty()) return blocks;
  std::vector<bool> is_found(rank_.size());
  while (!pending.empty()) {
    BlockId block = pending.back();
    pending.pop_back();
    if (is_found[block]) continue;
    is_found[block] = true;
    blocks.push_back(block);
    if (block == header) continue;
    for (BlockId from : predecessors_[block]) pending.push_back(from);
  }
  std::sort(blocks.begin(), blocks.end(),
            [&](BlockId a, BlockId b) { return rank_[a] < rank_[b]; });
  return blocks;
}

std::vector<int> ControlFlow::LoopDepths() const {
  std::vector<int> depths(rank_.size());
  std::vector<BlockId> counted_for(rank_.size(), kNoBlock);
  absl::InlinedVector<BlockId, 32> pending;
  for (BlockId header : order_) {
    for (BlockId from : predecessors_[header]) {
      if (Dominates(header, from)) pending.push_back(from);
    }
    while (!pending.empty()) {
      BlockId block = pending.back();
      pending.pop_back();
      if (std::exchange(counted_for[block], header) == header) continue;
      ++depths[block];
      if (block == header) continue;
      for (BlockId from : predecessors_[block]) pending.push_back(from);
    }
  }
  return depths;
}

std::vector<bool> FollowJumps(const Function& function,
                              std::vector<Var> sources) {
  std::vector<bool> is_reached(function.variables.size());
  if (sources.empty()) return is_reached;
  std::vector<Vars> passed_to(function.variables.size());
  for (const Block& block : function.blocks) {
    const Instruction& last = block.terminator();
    for (size_t i = 0; last.Is(Op::kJump) && i < last.arguments.size(); ++i)
      passed_to[last.arguments[i]].push_back(
          function.blocks[last.targets[0]].parameters[i]);
  }
  while (!sources.empty()) {
    Var var = sources.back();
    sources.pop_back();
    if (!is_reached[var])
      sources.insert(sources.end(), passed_to[var].begin(),
                     passed_to[var].end());
    is_reached[var] = true;
  }
  return is_reached;
}

bool IsInTailPosition(const Function& function, const Block& block,
                      size_t index) {
  if (index + 2 != block.instructions.size()) return false;
  Var value = block.instructions[index].result;
  const Instruction* next = &block.terminator();
  if (next->Is(Op::kUnreachable)) return true;
  // The bound ends a cycle of empty blocks.
  for (size_t hops = 0; next->Is(Op::kJump) && hops < function.blocks.size();
       ++hops) {
    const Block& target = function.blocks[next->targets[0]];
    if (target.instructions.size() != 1) return false;
    auto passed =
        std::find(next->arguments.begin(), next->arguments.end(), value);
    if (passed != next->arguments.end())
      value = target.parameters[passed - next->arguments.begin()];
    next = &target.terminator();
  }
  return next->Is(Op::kReturn) && next->arguments[0] == value;
}

bool EndsInSelfTailCall(const Function& function, const Block& block) {
  if (block.instructions.size() < 2) return false;
  size_t index = block.instructions.size() - 2;
  const Instruction& call = block.instructions[index];
  return call.Is(Op::kCall) && call.function == function.name &&
         IsInTailPosition(function, block, index);
}

}  // namespace dawn
