final class Curves {
  record Point(double x, double y) {
    Point plus(Point b) {
      return new Point(x + b.x, y + b.y);
    }

    Point times(Point b) {
      return new Point(x * b.x - y * b.y, x * b.y + y * b.x);
    }

    Point middle(Point b) {
      return new Point((x + b.x) * 0.5, (y + b.y) * 0.5);
    }

    double distance(Point b) {
      return Math.sqrt((x - b.x) * (x - b.x) + (y - b.y) * (y - b.y));
    }
  }

  record Curve(Point from, Point pull, Point push, Point to) {}

  record Box(Point low, Point high) {}

  record Measure(double length, long pieces) {}

  static Measure measure(Curve c) {
    double chord = c.from.distance(c.to);
    double hull = c.from.distance(c.pull) + c.pull.distance(c.push) + c.push.distance(c.to);
    if (hull - chord < 0.0000001)
      return new Measure((hull + chord) * 0.5, 1);
    Point left = c.from.middle(c.pull), top = c.pull.middle(c.push), right = c.push.middle(c.to);
    Point before = left.middle(top), after = top.middle(right), cut = before.middle(after);
    Measure a = measure(new Curve(c.from, left, before, cut)),
            b = measure(new Curve(cut, after, right, c.to));
    return new Measure(a.length + b.length, a.pieces + b.pieces);
  }

  static Box crown(Point root, Point branch, int depth) {
    Point tip = root.plus(branch);
    if (depth == 0)
      return new Box(tip, tip);
    Box a = crown(tip, branch.times(new Point(0.6, 0.4)), depth - 1);
    Box b = crown(tip, branch.times(new Point(0.7, -0.3)), depth - 1);
    return new Box(new Point(Math.min(a.low.x, b.low.x), Math.min(a.low.y, b.low.y)),
        new Point(Math.max(a.high.x, b.high.x), Math.max(a.high.y, b.high.y)));
  }

  public static void main(String[] args) {
    double total = 0;
    long pieces = 0;
    for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++) {
      Point pull = new Point(i % 17, 40), push = new Point(60, i % 29 - 30);
      Measure found = measure(new Curve(new Point(0, 0), pull, push, pull.plus(push)));
      Box box = crown(pull, push, 11);
      total = total + found.length + box.low.distance(box.high);
      pieces += found.pieces;
    }
    System.out.println((long) (total * 1000) + " " + pieces);
  }
}
