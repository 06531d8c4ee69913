import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;

final class Maze {
  record Point(int x, int y) {
    // A record's own hash gives a grid's points few different codes.
    @Override
    public int hashCode() {
      return x * 1000003 + y;
    }
  }

  static final List<Point> STEPS =
      List.of(new Point(1, 0), new Point(0, 1), new Point(-1, 0), new Point(0, -1));

  static boolean isOpen(long n, long x, long y) {
    return x >= 0 && y >= 0 && x < n && y < n && (x * x * 7 + y * 13 + x * y) % 11 != 3;
  }

  public static void main(String[] args) {
    int n = Integer.parseInt(args[0]);
    var distances = new HashMap<Point, Integer>();
    var queue = new ArrayDeque<Point>();
    distances.put(new Point(0, 0), 0);
    queue.add(new Point(0, 0));
    while (!queue.isEmpty()) {
      Point at = queue.poll();
      int distance = distances.get(at);
      for (Point step : STEPS) {
        var next = new Point(at.x + step.x, at.y + step.y);
        if (isOpen(n, next.x, next.y) && distances.putIfAbsent(next, distance + 1) == null)
          queue.add(next);
      }
    }
    long sum = 0;
    for (int distance : distances.values()) sum += distance;
    System.out.println(distances.size() + " " + sum);
  }
}
