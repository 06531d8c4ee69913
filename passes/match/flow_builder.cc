#include "passes/match/flow_builder.h"

#include <algorithm>
#include <utility>

namespace dawn {

void FlowBuilder::Terminate(Instruction terminator) {
  Add(std::move(terminator));
  is_reachable_ = false;
}

void FlowBuilder::MarkUnreachable() {
  if (is_reachable_) Terminate({.op = Op::kUnreachable});
}

Var FlowBuilder::Leave(Op op, Var value) {
  if (is_reachable_) Terminate({.op = op, .arguments = {value}});
  return kNoVar;
}

Var FlowBuilder::Unit() {
  return is_reachable_ ? Load(ByteConstant(0)) : kNoVar;
}

Instruction FlowBuilder::WithOwnLayouts(Op op, Symbol callee, Vars arguments) {
  return {.op = op,
          .arguments = std::move(arguments),
          .function = callee,
          .layouts = OwnTypeArguments(function())};
}

void FlowBuilder::Resume(BlockId block) {
  MoveTo(block);
  is_reachable_ = true;
}

void FlowBuilder::JumpTo(Join& join, Vars values) {
  if (!is_reachable_) return;
  values.insert(values.end(), mutables_.begin(),
                mutables_.begin() + join.mutable_count);
  join.edges.push_back({block(), std::move(values)});
  is_reachable_ = false;
}

std::optional<Vars> FlowBuilder::Enter(Join& join) {
  std::vector<Join::Edge> edges = std::move(join.edges);
  if (edges.empty()) return std::nullopt;
  Vars values = edges[0].values;
  BlockId target = edges.size() == 1 ? edges[0].from : function().NewBlock();
  if (edges.size() > 1) {
    std::vector<Vars> arguments(edges.size());
    for (size_t i = 0; i < values.size(); ++i) {
      if (std::all_of(edges.begin(), edges.end(), [&](const Join::Edge& edge) {
            return edge.values[i] == values[i];
          }))
        continue;
      values[i] = AddParameter(target, function().variables[values[i]]);
      for (size_t e = 0; e < edges.size(); ++e)
        arguments[e].push_back(edges[e].values[i]);
    }
    for (size_t e = 0; e < edges.size(); ++e) {
      MoveTo(edges[e].from);
      Jump(target, arguments[e]);
    }
  }
  Resume(target);
  mutables_.assign(values.end() - join.mutable_count, values.end());
  values.resize(values.size() - join.mutable_count);
  return values;
}

std::vector<FlowBuilder::Join> FlowBuilder::Switch(
    Var value, const std::vector<int64_t>& cases) {
  Instruction terminator{.op = Op::kSwitch,
                         .arguments = {value},
                         .numbers = {cases.begin(), cases.end()}};
  std::vector<Join> joins;
  for (size_t i = 0; i <= cases.size(); ++i) {
    terminator.targets.push_back(function().NewBlock());
    joins.push_back(
        {mutables_.size(), {{terminator.targets.back(), mutables_}}});
  }
  Terminate(std::move(terminator));
  return joins;
}

}  // namespace dawn
