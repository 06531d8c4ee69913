import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

final class Orders {
  // A value is a Long, a String, an Arr or an Obj.
  record Arr(List<Object> items) {}

  record Obj(Map<String, Object> fields) {}

  static final class Reader {
    final String data;
    int pos;

    Reader(String data) {
      this.data = data;
    }

    char current() {
      return pos < data.length() ? data.charAt(pos) : 0;
    }

    boolean eat(char c) {
      if (current() != c)
        return false;
      pos++;
      return true;
    }

    void expect(char c) {
      if (!eat(c))
        throw new IllegalArgumentException("expected " + c + " at " + pos);
    }

    String string() {
      expect('"');
      int first = pos;
      while (current() != '"' && current() != 0) pos++;
      expect('"');
      return data.substring(first, pos - 1);
    }

    Object value() {
      if (current() == '"')
        return string();
      if (eat('[')) {
        var items = new ArrayList<Object>();
        while (!eat(']')) {
          if (!items.isEmpty())
            expect(',');
          items.add(value());
        }
        return new Arr(items);
      }
      if (eat('{')) {
        var fields = new LinkedHashMap<String, Object>();
        while (!eat('}')) {
          if (!fields.isEmpty())
            expect(',');
          String key = string();
          expect(':');
          fields.put(key, value());
        }
        return new Obj(fields);
      }
      int first = pos;
      long n = 0;
      while (current() >= '0' && current() <= '9') n = n * 10 + data.charAt(pos++) - '0';
      if (pos == first)
        throw new IllegalArgumentException("expected a value at " + pos);
      return n;
    }
  }

  static StringBuilder write(StringBuilder out, Object value) {
    if (value instanceof Long n)
      return out.append(n.longValue());
    if (value instanceof String text)
      return out.append('"').append(text).append('"');
    String separator = "";
    if (value instanceof Arr list) {
      out.append('[');
      for (Object item : list.items) {
        write(out.append(separator), item);
        separator = ",";
      }
      return out.append(']');
    }
    out.append('{');
    for (var field : ((Obj) value).fields.entrySet()) {
      write(
          out.append(separator).append('"').append(field.getKey()).append("\":"), field.getValue());
      separator = ",";
    }
    return out.append('}');
  }

  static Object field(Object value, String key) {
    return value instanceof Obj object ? object.fields.get(key) : null;
  }

  static long whole(Object value, String key) {
    return field(value, key) instanceof Long n ? n : 0;
  }

  static void addTotal(Object order, long total) {
    if (field(order, "lines") instanceof Arr lines) {
      for (Object line : lines.items) total += whole(line, "count") * whole(line, "cents");
      ((Obj) order).fields.put("total", total);
    }
  }

  static String orderText(int i) {
    var lines = new StringJoiner(",", "[", "]");
    for (int k = 0; k <= i % 4; k++)
      lines.add("{\"sku\":\"item-" + i * k + "\",\"count\":" + (k + 1) + ",\"cents\":" + (i * 7 + k)
          + "}");
    return "{\"id\":" + i + ",\"customer\":\"customer number " + i % 53 + "\",\"lines\":" + lines
        + "}";
  }

  public static void main(String[] args) {
    var all = new StringJoiner(",", "[", "]");
    for (int i = 0; i < 500; i++) all.add(orderText(i));
    String text = all.toString();
    long sum = 0;
    for (int round = 0, n = Integer.parseInt(args[0]); round < n; round++) {
      var orders = (Arr) new Reader(text).value();
      for (Object order : orders.items) addTotal(order, round);
      text = write(new StringBuilder(), orders).toString();
      sum += text.length() + whole(orders.items.get(round % 500), "total");
    }
    System.out.println(sum);
  }
}
