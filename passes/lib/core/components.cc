// Kosaraju's algorithm.
#include "passes/lib/core/components.h"

namespace dawn {
namespace {

using Edges = std::vector<std::vector<int>>;

void AppendPostorder(int node, const Edges& edges, std::vector<bool>& is_seen,
                     std::vector<int>& order) {
  if (is_seen[node]) return;
  is_seen[node] = true;
  for (int next : edges[node]) AppendPostorder(next, edges, is_seen, order);
  order.push_back(node);
}

}  // namespace

std::vector<std::vector<int>> FindComponents(const Edges& edges) {
  // What a search finishes last is in a component to which no other leads.
  std::vector<bool> is_seen(edges.size());
  std::vector<int> order;
  Edges reversed(edges.size());
  for (int node = 0; node < edges.size(); ++node) {
    AppendPostorder(node, edges, is_seen, order);
    for (int next : edges[node]) reversed[next].push_back(node);
  }
  // So searching backwards, in the opposite order, finds one at a time.
  is_seen.assign(edges.size(), false);
  std::vector<std::vector<int>> components;
  for (auto start = order.rbegin(); start != order.rend(); ++start) {
    if (!is_seen[*start])
      AppendPostorder(*start, reversed, is_seen, components.emplace_back());
  }
  return components;
}

}  // namespace dawn
