#include "passes/emit-jvm/probes.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "passes/lib/core/call_graph.h"

namespace dawn {
namespace {

bool CallsThroughLabel(const Function& function) {
  return std::ranges::any_of(function.blocks, [](const Block& block) {
    return std::ranges::any_of(block.instructions, [](const Instruction& one) {
      return one.Is(Op::kCallCode);
    });
  });
}

}  // namespace

std::vector<bool> FindProbed(const CoreModule& program) {
  // One more node stands for all the labels.
  CallGraph graph(program);
  std::vector<std::vector<int>>& callees = graph.callees;
  int labels = static_cast<int>(callees.size());
  callees.emplace_back();
  for (int i = 0; i < labels; ++i) {
    if (graph.is_value[i]) callees[labels].push_back(i);
    if (CallsThroughLabel(program.functions()[i])) callees[i].push_back(labels);
  }
  // Search depth first. Every cycle has an edge back to a node that is still
  // open. The labels come first, so such an edge never starts at them.
  enum class State : uint8_t { kNew, kOpen, kDone };
  std::vector<State> states(callees.size(), State::kNew);
  std::vector<bool> is_probed(labels);
  for (int root = labels; root >= 0; --root) {
    if (states[root] != State::kNew) continue;
    for (std::vector<std::pair<int, size_t>> path = {{root, 0}};
         !path.empty();) {
      auto& [node, next] = path.back();
      states[node] = next < callees[node].size() ? State::kOpen : State::kDone;
      if (states[node] == State::kDone) {
        path.pop_back();
        continue;
      }
      int callee = callees[node][next++];
      if (states[callee] == State::kOpen) is_probed[node] = true;
      if (states[callee] == State::kNew) path.emplace_back(callee, 0);
    }
  }
  return is_probed;
}

}  // namespace dawn
