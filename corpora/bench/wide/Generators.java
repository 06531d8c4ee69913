import java.util.ArrayDeque;

final class Generators {
  record Tree(long n, Tree left, Tree right) {}

  static Tree build(int depth, long from, long stride) {
    if (depth == 0)
      return new Tree(from * stride, null, null);
    return new Tree(0, build(depth - 1, 2 * from, stride), build(depth - 1, 2 * from + 1, stride));
  }

  /** Java has no generators, so the walk keeps a stack of its own. */
  static final class Leaves {
    final ArrayDeque<Tree> pending = new ArrayDeque<>();
    long item;
    boolean isDone;

    Leaves(Tree tree) {
      pending.push(tree);
      advance();
    }

    void advance() {
      isDone = pending.isEmpty();
      if (isDone)
        return;
      Tree tree = pending.pop();
      for (; tree.left != null; tree = tree.left) pending.push(tree.right);
      item = tree.n;
    }
  }

  public static void main(String[] args) {
    Tree threes = build(16, 0, 3), fives = build(16, 0, 5);
    long sum = 0;
    for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++) {
      Leaves a = new Leaves(threes), b = new Leaves(fives);
      while (!a.isDone || !b.isDone) {
        Leaves least = a.isDone || (!b.isDone && b.item < a.item) ? b : a;
        sum = (sum * 31 + least.item) % 1000000007;
        least.advance();
      }
    }
    System.out.println(sum);
  }
}
