import java.util.function.BiFunction;
import java.util.function.Function;

final class Formulas {
  record Parsed<T>(T value, int next) {}

  record Pair<A, B>(A first, B second) {}

  /** Gives null where it does not match. */
  interface Parser<T> {
    Parsed<T> run(String text, int at);
  }

  static Parser<Character> token(char wanted) {
    return (text, at)
               -> at < text.length() && text.charAt(at) == wanted ? new Parsed<>(wanted, at + 1)
                                                                  : null;
  }

  static Parser<Long> digit() {
    return (text, at) -> {
      char c = at < text.length() ? text.charAt(at) : ' ';
      return c >= '0' && c <= '9' ? new Parsed<>((long) (c - '0'), at + 1) : null;
    };
  }

  static <A, B> Parser<B> mapped(Parser<A> p, Function<A, B> f) {
    return (text, at) -> {
      var a = p.run(text, at);
      return a == null ? null : new Parsed<>(f.apply(a.value), a.next);
    };
  }

  static <A, B> Parser<Pair<A, B>> pair(Parser<A> p, Parser<B> q) {
    return (text, at) -> {
      var a = p.run(text, at);
      if (a == null)
        return null;
      var b = q.run(text, a.next);
      return b == null ? null : new Parsed<>(new Pair<>(a.value, b.value), b.next);
    };
  }

  static <A, B> Parser<A> first(Parser<A> p, Parser<B> q) {
    return mapped(pair(p, q), Pair::first);
  }

  static <A, B> Parser<B> second(Parser<A> p, Parser<B> q) {
    return mapped(pair(p, q), Pair::second);
  }

  static <T> Parser<T> orElse(Parser<T> p, Parser<T> q) {
    return (text, at) -> {
      var found = p.run(text, at);
      return found != null ? found : q.run(text, at);
    };
  }

  static <A, B> Parser<A> foldMany(Parser<A> head, Parser<B> tail, BiFunction<A, B, A> f) {
    return (text, at) -> {
      var total = head.run(text, at);
      if (total == null)
        return null;
      for (Parsed<B> item; (item = tail.run(text, total.next)) != null;)
        total = new Parsed<>(f.apply(total.value, item.value), item.next);
      return total;
    };
  }

  static final Parser<Long> FACTOR = orElse(foldMany(digit(), digit(), (n, d) -> n * 10 + d),
      orElse(second(token('('), first(Formulas::sum, token(')'))),
          mapped(second(token('-'), Formulas::factor), (Long n) -> - n)));
  static final Parser<Long> PRODUCT =
      foldMany(FACTOR, second(token('*'), FACTOR), (a, b) -> a* b % 1000003);
  static final Parser<Long> SUM = foldMany(PRODUCT, pair(orElse(token('+'), token('-')), PRODUCT),
      (total, step) -> step.first == '+' ? total + step.second : total - step.second);

  static Parsed<Long> factor(String text, int at) {
    return FACTOR.run(text, at);
  }

  static Parsed<Long> sum(String text, int at) {
    return SUM.run(text, at);
  }

  static String formula(int depth, long seed) {
    if (depth == 0)
      return Long.toString(seed % 1000);
    String left = formula(depth - 1, seed * 48271 % 2147483647);
    String right = formula(depth - 1, seed * 16807 % 2147483647);
    if (seed % 4 == 0)
      return left + "+" + right;
    if (seed % 4 == 1)
      return "(" + left + "-" + right + ")";
    return seed % 4 == 2 ? left + "*" + right : "-(" + left + "+" + right + ")";
  }

  public static void main(String[] args) {
    int n = Integer.parseInt(args[0]);
    String text = formula(12, 7 + n % 10);
    long total = 0;
    for (int round = 0; round < n; round++) {
      var parsed = sum(text, 0);
      total = (total * 31 + parsed.value + parsed.next + round) % 1000000007;
    }
    System.out.println(text.length() + " " + total);
  }
}
