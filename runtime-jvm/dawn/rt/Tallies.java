package dawn.rt;

import java.util.Map;
import java.util.WeakHashMap;

/** The counters of `array_tally`. Few buffers have one, so none has a field for it. */
final class Tallies {
  private static final Map<Object, long[]> BY_BUFFER = new WeakHashMap<>();

  private Tallies() {}

  @OutOfLine
  static synchronized long add(Object buffer, long more) {
    long[] tally = BY_BUFFER.get(buffer);
    if (tally == null) {
      tally = new long[1];
      BY_BUFFER.put(buffer, tally);
    }
    return tally[0] += more;
  }
}
