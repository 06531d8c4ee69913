import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;

final class Dijkstra {
  static final int NODES = 50000;

  record Edge(int to, long cost) implements Comparable<Edge> {
    @Override
    public int compareTo(Edge other) {
      return Long.compare(cost, other.cost);
    }
  }

  static long[] distancesFrom(List<List<Edge>> graph, int source) {
    var best = new long[graph.size()];
    Arrays.fill(best, 1000000000);
    best[source] = 0;
    var heap = new PriorityQueue<Edge>();
    heap.add(new Edge(source, 0));
    while (!heap.isEmpty()) {
      Edge top = heap.poll();
      if (top.cost > best[top.to])
        continue;
      for (Edge edge : graph.get(top.to)) {
        long cost = top.cost + edge.cost;
        if (cost < best[edge.to]) {
          best[edge.to] = cost;
          heap.add(new Edge(edge.to, cost));
        }
      }
    }
    return best;
  }

  public static void main(String[] args) {
    var graph = new ArrayList<List<Edge>>();
    for (int i = 0; i < NODES; i++) graph.add(new ArrayList<>());
    long seed = 42, sum = 0;
    for (int i = 0; i < NODES * 6; i++) {
      seed = seed * 48271 % 2147483647;
      graph.get((int) (seed % NODES)).add(new Edge((int) (seed / 1000 % NODES), seed % 97 + 1));
    }
    for (int source = 0, n = Integer.parseInt(args[0]); source < n; source++)
      for (long distance : distancesFrom(graph, source)) sum += distance;
    System.out.println(sum);
  }
}
