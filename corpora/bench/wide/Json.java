import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

final class Json {
  interface Value {}

  record Flag(boolean value) implements Value {}

  record Whole(long value) implements Value {}

  record Text(String value) implements Value {}

  record Items(List<Value> values) implements Value {}

  record Field(String key, Value item) {}

  record Fields(List<Field> pairs) implements Value {}

  static String render(Value json) {
    if (json instanceof Flag flag)
      return String.valueOf(flag.value);
    if (json instanceof Whole whole)
      return String.valueOf(whole.value);
    if (json instanceof Text text)
      return '"' + text.value + '"';
    if (json instanceof Items items) {
      var out = new StringJoiner(", ", "[", "]");
      for (Value item : items.values) out.add(render(item));
      return out.toString();
    }
    var out = new StringJoiner(", ", "{", "}");
    for (Field pair : ((Fields) json).pairs) out.add('"' + pair.key + "\": " + render(pair.item));
    return out.toString();
  }

  static final class Parser {
    final String s;
    int at;

    Parser(String s) {
      this.s = s;
    }

    int peek() {
      return at < s.length() ? s.charAt(at) : -1;
    }

    void skipSpaces() {
      while (peek() == ' ') at++;
    }

    void literal(String word) {
      skipSpaces();
      if (!s.startsWith(word, at))
        throw new IllegalArgumentException("expected " + word);
      at += word.length();
    }

    String text() {
      literal("\"");
      int from = at;
      for (; peek() != '"'; at++)
        if (peek() < 0)
          throw new IllegalArgumentException("unclosed string");
      return s.substring(from, at++);
    }

    Value value() {
      skipSpaces();
      int first = peek();
      if (first == '"')
        return new Text(text());
      if (first == 't' || first == 'f') {
        literal(first == 't' ? "true" : "false");
        return new Flag(first == 't');
      }
      if (first == '[') {
        var values = new ArrayList<Value>();
        do {
          at++;
          values.add(value());
        } while (peek() == ',');
        literal("]");
        return new Items(values);
      }
      if (first == '{') {
        var pairs = new ArrayList<Field>();
        do {
          at++;
          String key = text();
          literal(":");
          pairs.add(new Field(key, value()));
        } while (peek() == ',');
        literal("}");
        return new Fields(pairs);
      }
      if (first < '0' || first > '9')
        throw new IllegalArgumentException("expected a value");
      long n = 0;
      while (peek() >= '0' && peek() <= '9') n = n * 10 + s.charAt(at++) - '0';
      return new Whole(n);
    }
  }

  static long weight(Value json) {
    if (json instanceof Flag flag)
      return flag.value ? 1 : 0;
    if (json instanceof Whole whole)
      return whole.value;
    if (json instanceof Text text)
      return text.value.length();
    long sum = 0;
    if (json instanceof Items items) {
      for (Value item : items.values) sum += weight(item);
    } else {
      for (Field pair : ((Fields) json).pairs) sum += pair.key.length() + weight(pair.item);
    }
    return sum;
  }

  public static void main(String[] args) {
    var records = new ArrayList<Value>();
    for (int i = 0; i < 500; i++) {
      var scores = new ArrayList<Value>();
      for (int k = 0; k <= i % 7; k++) scores.add(new Whole(i * k));
      records.add(new Fields(List.of(new Field("id", new Whole(i)),
          new Field("name",
              new Text("user "
                  + "ab".repeat(i % 9))),
          new Field("active", new Flag(i % 3 == 0)), new Field("scores", new Items(scores)))));
    }
    String document = render(new Items(records));
    long sum = 0;
    for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++)
      sum += weight(new Parser(document).value());
    System.out.println(document.length() + " " + sum);
  }
}
