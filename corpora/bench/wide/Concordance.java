import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;

final class Concordance {
  static final String[] SYLLABLES = {
      "ka", "Lo", "mi", "ren", "Tu", "sha", "vo", "den", "pi", "Gar", "ne", "os"};

  static String lineOf(long number) {
    long seed = number + 1;
    var line = new StringBuilder(" ");
    for (int i = 0; i < 12; i++) {
      seed = seed * 48271 % 2147483647;
      line.append(SYLLABLES[(int) (seed % 12)]).append(SYLLABLES[(int) (seed / 12 % 12)]);
      line.append(SYLLABLES[(int) (seed / 144 % 12)]).append(seed % 5 == 0 ? ", " : " ");
    }
    return line.toString();
  }

  static List<String> wordsOf(String line) {
    var words = new ArrayList<String>();
    for (String word : line.trim().toLowerCase(Locale.ROOT).split(" ")) {
      if (word.endsWith(","))
        word = word.substring(0, word.length() - 1);
      if (!word.startsWith("ka"))
        words.add(word);
    }
    return words;
  }

  public static void main(String[] args) {
    var index = new HashMap<String, List<Integer>>();
    for (int number = 0, n = Integer.parseInt(args[0]); number < n; number++)
      for (String word : wordsOf(lineOf(number)))
        index.computeIfAbsent(word, key -> new ArrayList<>()).add(number);
    var ranked = new ArrayList<>(index.keySet());
    ranked.sort(Comparator.comparingInt((String word) -> - index.get(word).size())
                    .thenComparing(word -> word));
    for (String word : ranked.subList(0, 10)) {
      long sum = 0;
      for (int number : index.get(word)) sum += number;
      System.out.println(word + " " + index.get(word).size() + " " + sum);
    }
  }
}
