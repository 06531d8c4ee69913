#include <cstdio>
#include <cstdlib>
#include <queue>
#include <vector>
constexpr long kNodes = 50000;
struct Edge {
  long to, cost;
  bool operator<(const Edge& other) const { return cost > other.cost; }
};
using Graph = std::vector<std::vector<Edge>>;
static std::vector<long> distances_from(const Graph& graph, long source) {
  std::vector<long> best(graph.size(), 1000000000);
  best[source] = 0;
  std::priority_queue<Edge> heap;
  heap.push({source, 0});
  while (!heap.empty()) {
    Edge top = heap.top();
    heap.pop();
    if (top.cost > best[top.to]) continue;
    for (Edge edge : graph[top.to]) {
      long cost = top.cost + edge.cost;
      if (cost < best[edge.to]) heap.push({edge.to, best[edge.to] = cost});
    }
  }
  return best;
}
int main(int, char** av) {
  Graph graph(kNodes);
  long seed = 42, sum = 0;
  for (long i = 0; i < kNodes * 6; i++) {
    seed = seed * 48271 % 2147483647;
    graph[seed % kNodes].push_back({seed / 1000 % kNodes, seed % 97 + 1});
  }
  for (long source = 0, n = atol(av[1]); source < n; source++)
    for (long distance : distances_from(graph, source)) sum += distance;
  printf("%ld\n", sum);
}
