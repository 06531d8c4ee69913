import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;

final class Combinators {
  record Parsed<T>(T value, int next) {}

  /** Gives null where it does not match. */
  interface Parser<T> {
    Parsed<T> run(String input, int at);
  }

  static Parser<Character> satisfy(IntPredicate isWanted) {
    return (input, at)
               -> at < input.length() && isWanted.test(input.charAt(at))
        ? new Parsed<>(input.charAt(at), at + 1)
        : null;
  }

  static Parser<Character> symbol(char wanted) {
    return satisfy(c -> c == wanted);
  }

  static <A, B> Parser<B> convert(Parser<A> p, Function<A, B> f) {
    return (input, at) -> {
      var a = p.run(input, at);
      return a == null ? null : new Parsed<>(f.apply(a.value), a.next);
    };
  }

  static <A, B, C> Parser<C> both(Parser<A> p, Parser<B> q, BiFunction<A, B, C> f) {
    return (input, at) -> {
      var a = p.run(input, at);
      if (a == null)
        return null;
      var b = q.run(input, a.next);
      return b == null ? null : new Parsed<>(f.apply(a.value, b.value), b.next);
    };
  }

  static <T> Parser<T> either(Parser<T> p, Parser<T> q) {
    return (input, at) -> {
      var found = p.run(input, at);
      return found != null ? found : q.run(input, at);
    };
  }

  static <T> Parser<List<T>> many(Parser<T> p) {
    return (input, at) -> {
      var items = new ArrayList<T>();
      for (Parsed<T> item; (item = p.run(input, at)) != null; at = item.next) items.add(item.value);
      return new Parsed<>(items, at);
    };
  }

  static Parser<Long> folded(Parser<Long> first, Parser<Long> other, BinaryOperator<Long> f) {
    return both(first, many(other), (n, rest) -> {
      for (Long item : rest) n = f.apply(n, item);
      return n;
    });
  }

  static Parser<Long> after(char c, Parser<Long> p) {
    return both(symbol(c), p, (sign, n) -> n);
  }

  static Parser<Long> calculator(int depth) {
    Parser<Long> digit = convert(satisfy(c -> c >= '0' && c <= '9'), c -> c < '5' ? 1L : 2L);
    var atom = folded(digit, digit, (n, d) -> n * 3 + d);
    if (depth > 0)
      atom = either(atom, both(after('(', calculator(depth - 1)), symbol(')'), (n, sign) -> n));
    var term = folded(atom, after('*', atom), (a, b) -> a * b % 1000003);
    return folded(term, after('+', term), Long::sum);
  }

  public static void main(String[] args) {
    var terms = new ArrayList<String>();
    for (int i = 0; i < 1000; i++) terms.add(i + "*(" + i * 7 + "+3*(" + i % 13 + "+42))");
    String input = String.join("+", terms);
    var parser = calculator(4);
    long sum = 0;
    for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++) {
      var parsed = parser.run(input, 0);
      sum += parsed.value + parsed.next;
    }
    System.out.println(sum);
  }
}
