import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

final class Weblog {
  record Request(String user, String path, int status, int millis) {}

  static final class Timings {
    int failures;
    final List<Integer> millis = new ArrayList<>();
  }

  final Map<String, Timings> byPath = new HashMap<>();
  final Map<String, Set<String>> byUser = new HashMap<>();
  long flaws;

  static String setting(String[] words, String name) {
    for (int i = 3; i < words.length; i++) {
      int cut = words[i].indexOf('=');
      if (cut >= 0 && words[i].substring(0, cut).equals(name))
        return words[i].substring(cut + 1);
    }
    throw new IllegalArgumentException(name);
  }

  static Request parseRequest(String line) {
    String[] words = line.split(" ");
    if (words.length < 3)
      throw new IllegalArgumentException("url");
    String took = setting(words, "took"), user = setting(words, "user").toLowerCase(Locale.ROOT);
    if (took.endsWith("ms"))
      took = took.substring(0, took.length() - 2);
    int query = words[1].indexOf('?');
    String path = query < 0 ? words[1] : words[1].substring(0, query);
    return new Request(user, path, Integer.parseInt(words[2]), Integer.parseInt(took));
  }

  void note(String line) {
    try {
      Request request = parseRequest(line);
      Timings timings = byPath.computeIfAbsent(request.path, path -> new Timings());
      if (request.status >= 500)
        timings.failures++;
      timings.millis.add(request.millis);
      byUser.computeIfAbsent(request.user, user -> new HashSet<>()).add(request.path);
    } catch (IllegalArgumentException e) {
      flaws++;
    }
  }

  long score() {
    long sum = flaws;
    for (Timings t : byPath.values()) {
      Collections.sort(t.millis);
      sum += t.millis.get(t.millis.size() / 2) + t.failures;
    }
    for (var paths : byUser.values()) sum += paths.size();
    return sum;
  }

  static String logLine(long i) {
    long seed = (i + 1) * 48271 % 2147483647 * 48271 % 2147483647;
    String url = "/api/items/" + seed % 60 + (seed % 7 < 2 ? "?page=" + i % 9 : "");
    String status = seed % 101 == 0 ? "-" : seed % 13 == 0 ? "503" : "200";
    return "GET " + url + " " + status + " user=User" + seed / 60 % 300 + " took=" + seed / 7 % 900
        + "ms";
  }

  public static void main(String[] args) {
    var lines = new StringJoiner("\n");
    for (int i = 0; i < 10000; i++) lines.add(logLine(i));
    String log = lines.toString();
    long sum = 0;
    for (int round = 0, n = Integer.parseInt(args[0]); round < n; round++) {
      var digest = new Weblog();
      digest.flaws = round;
      for (String line : log.split("\n")) digest.note(line);
      sum += digest.score();
    }
    System.out.println(sum);
  }
}
