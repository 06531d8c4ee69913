import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

final class Pretty {
  // A document is null, a Boolean, a Double, a String, Items or Members.
  record Items(List<Object> items) {}

  record Member(String key, Object item) {}

  record Members(List<Member> members) {}

  static void quote(String text, StringBuilder out) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\' || c == '\n')
        out.append('\\');
      out.append(c == '\n' ? 'n' : c);
    }
    out.append('"');
  }

  static <T> void block(
      char open, List<T> lines, char close, int depth, StringBuilder out, Consumer<T> write) {
    String indent = "  ".repeat(depth), separator = "\n";
    out.append(open);
    for (T line : lines) {
      out.append(separator).append(indent).append("  ");
      write.accept(line);
      separator = ",\n";
    }
    if (!lines.isEmpty())
      out.append('\n').append(indent);
    out.append(close);
  }

  static void pretty(Object json, int depth, StringBuilder out) {
    if (json instanceof String text) {
      quote(text, out);
    } else if (json instanceof Items list) {
      block('[', list.items, ']', depth, out, item -> pretty(item, depth + 1, out));
    } else if (json instanceof Members object) {
      block('{', object.members, '}', depth, out, member -> {
        quote(member.key, out);
        pretty(member.item, depth + 1, out.append(": "));
      });
    } else {
      out.append(json);
    }
  }

  static String pretty(Object json) {
    var out = new StringBuilder();
    pretty(json, 0, out);
    return out.toString();
  }

  static final class Parser {
    final String s;
    int at;

    Parser(String s) {
      this.s = s;
    }

    char peek() {
      return at < s.length() ? s.charAt(at) : '?';
    }

    void skip() {
      while (peek() == ' ' || peek() == '\n') at++;
    }

    void expect(String word) {
      if (!s.startsWith(word, at))
        throw new IllegalArgumentException("expected " + word + " at " + at);
      at += word.length();
    }

    Object keyword(String word, Object json) {
      expect(word);
      return json;
    }

    String text() {
      expect("\"");
      var out = new StringBuilder();
      for (; at < s.length() && peek() != '"'; at++) {
        if (peek() == '\\') {
          at++;
          out.append(peek() == 'n' ? '\n' : peek());
        } else {
          out.append(peek());
        }
      }
      expect("\"");
      return out.toString();
    }

    Member member() {
      skip();
      String key = text();
      skip();
      expect(":");
      return new Member(key, value());
    }

    <T> List<T> separated(char close, Supplier<T> read) {
      var found = new ArrayList<T>();
      at++;
      for (skip(); peek() != close; skip()) {
        if (!found.isEmpty())
          expect(",");
        found.add(read.get());
      }
      at++;
      return found;
    }

    Object value() {
      skip();
      switch (peek()) {
        case 'n':
          return keyword("null", null);
        case 't':
          return keyword("true", true);
        case 'f':
          return keyword("false", false);
        case '"':
          return text();
        case '[':
          return new Items(separated(']', this::value));
        case '{':
          return new Members(separated('}', this::member));
        default:
          int from = at;
          while (Character.isDigit(peek()) || peek() == '.' || peek() == '-') at++;
          return Double.parseDouble(s.substring(from, at));
      }
    }
  }

  static Object place(int i) {
    var position = new Items(List.of((i * 37 % 9000 + 1) / 100.0, (-1 - i * 91 % 18000) / 100.0));
    var owner = new Members(
        List.of(new Member("code", "op-" + i % 17), new Member("zones", new Items(List.of()))));
    return new Members(List.of(new Member("name", "Stop \"" + i + "\"\non line " + i % 12),
        new Member("position", position), new Member("sheltered", i % 3 == 0),
        new Member("operator", i % 4 == 0 ? null : owner)));
  }

  public static void main(String[] args) {
    var stops = new ArrayList<Object>();
    for (int i = 0; i < 400; i++) stops.add(place(i));
    String text = pretty(new Members(List.of(new Member("stops", new Items(stops)))));
    long sum = 0;
    for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++) {
      var parser = new Parser(text);
      text = pretty(parser.value());
      sum += parser.at;
    }
    System.out.println(sum + " " + text.substring(text.length() - 240));
  }
}
