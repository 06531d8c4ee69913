#include "passes/match/flow_builder.h"

#include <algorithm>
#include <utility>

namespace dawn {
namespace {

// A join may have more edges than this, or more parameters, but not both.
constexpr size_t kLargestPlainJoin = 24;
constexpr size_t kEdgesPerMeeting = 4;

// The positions at which the edges do not all have one value.
std::vector<size_t> Differences(
    std::span<const FlowBuilder::Join::Edge> edges) {
  std::vector<bool> differs(edges[0].values.size());
  for (const FlowBuilder::Join::Edge& edge : edges.subspan(1)) {
    for (size_t i = 0; i < differs.size(); ++i) {
      if (edge.values[i] != edges[0].values[i]) differs[i] = true;
    }
  }
  std::vector<size_t> positions;
  for (size_t i = 0; i < differs.size(); ++i) {
    if (differs[i]) positions.push_back(i);
  }
  return positions;
}

}  // namespace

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

FlowBuilder::Join::Edge FlowBuilder::Meet(std::span<const Join::Edge> edges) {
  if (edges.size() == 1) return edges[0];
  Join::Edge met{function().NewBlock(), edges[0].values};
  std::vector<size_t> positions = Differences(edges);
  for (size_t i : positions)
    met.values[i] = AddParameter(met.from, function().variables[met.values[i]]);
  for (const Join::Edge& edge : edges) {
    Vars arguments;
    for (size_t i : positions) arguments.push_back(edge.values[i]);
    MoveTo(edge.from);
    Jump(met.from, std::move(arguments));
  }
  return met;
}

std::optional<Vars> FlowBuilder::Enter(Join& join) {
  std::vector<Join::Edge> edges = std::move(join.edges);
  if (edges.empty()) return std::nullopt;
  // Each edge names every variable that any of them changes. So many edges that
  // change different ones meet in a tree, a few at a time.
  if (edges.size() > kLargestPlainJoin &&
      Differences(edges).size() > kLargestPlainJoin) {
    while (edges.size() > kEdgesPerMeeting) {
      std::vector<Join::Edge> fewer;
      for (size_t first = 0; first < edges.size(); first += kEdgesPerMeeting)
        fewer.push_back(Meet(std::span(edges).subspan(
            first, std::min(kEdgesPerMeeting, edges.size() - first))));
      edges = std::move(fewer);
    }
  }
  auto [target, values] = Meet(edges);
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
