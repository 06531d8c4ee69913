import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;

final class Lisp {
  interface Sexp {}

  record Whole(long value) implements Sexp {}

  record Symbol(String name) implements Sexp {}

  record Quoted(Sexp inner) implements Sexp {}

  record Group(List<Sexp> items) implements Sexp {}

  record Parsed<T>(T value, int next) {}

  /** Gives null where it does not match. */
  interface Parser<T> {
    Parsed<T> parse(String source, int at);

    default<U> Parser<U> andThen(Function<T, Parser<U>> next) {
      return (source, at) -> {
        var found = parse(source, at);
        return found == null ? null : next.apply(found.value).parse(source, found.next);
      };
    }

    default<U> Parser<U> into(Function<T, U> f) {
      return (source, at) -> {
        var found = parse(source, at);
        return found == null ? null : new Parsed<>(f.apply(found.value), found.next);
      };
    }
  }

  static int skipWhile(String source, int at, IntPredicate accepts) {
    while (at < source.length() && accepts.test(source.charAt(at))) at++;
    return at;
  }

  static Parser<Character> sign(char wanted) {
    return (source, at)
               -> at < source.length() && source.charAt(at) == wanted ? new Parsed<>(wanted, at + 1)
                                                                      : null;
  }

  static Parser<String> runOf(IntPredicate accepts) {
    return (source, at) -> {
      int end = skipWhile(source, at, accepts);
      return end > at ? new Parsed<>(source.substring(at, end), end) : null;
    };
  }

  static <T> Parser<T> lexeme(Parser<T> p) {
    return (source, at) -> p.parse(source, skipWhile(source, at, c -> c == ' ' || c == '\n'));
  }

  static <T> Parser<T> oneOf(List<Parser<T>> choices) {
    return (source, at) -> {
      for (var choice : choices) {
        var found = choice.parse(source, at);
        if (found != null)
          return found;
      }
      return null;
    };
  }

  static <T> Parser<List<T>> many(Parser<T> p) {
    return (source, at) -> {
      var items = new ArrayList<T>();
      for (Parsed<T> item; (item = p.parse(source, at)) != null; at = item.next)
        items.add(item.value);
      return new Parsed<>(items, at);
    };
  }

  static final Parser<Sexp> SEXP = lexeme(oneOf(
      List.of(runOf(c -> c >= '0' && c <= '9').into(digits -> new Whole(Long.parseLong(digits))),
          runOf(c -> (c >= 'a' && c <= 'z') || c == '-').into(Symbol::new),
          sign('\'').andThen(quote -> Lisp.SEXP.into(Quoted::new)),
          sign('(').andThen(open
              -> many(Lisp.SEXP).andThen(
                  items -> lexeme(sign(')')).into(close -> new Group(items)))))));

  static long weight(Sexp tree) {
    if (tree instanceof Whole whole)
      return whole.value;
    if (tree instanceof Symbol symbol)
      return symbol.name.length();
    if (tree instanceof Quoted quoted)
      return 2 * weight(quoted.inner);
    long sum = 1;
    for (Sexp item : ((Group) tree).items) sum += weight(item);
    return sum;
  }

  public static void main(String[] args) {
    int n = Integer.parseInt(args[0]);
    var definitions = new ArrayList<String>();
    for (int i = 0; i < 300 + n % 10; i++)
      definitions.add("(define (scale-by factor items)\n  (if (less factor " + i + ") '(" + i % 7
          + " " + i * 13 + " none) (cons (times " + i % 100 + " factor) items)))");
    String source = "(" + String.join("\n", definitions) + ")";
    long sum = 0;
    for (int i = 0; i < n; i++) {
      var parsed = SEXP.parse(source, 0);
      sum += weight(parsed.value) + parsed.next;
    }
    System.out.println(sum);
  }
}
