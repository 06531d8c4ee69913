package dawn.rt;

import java.util.HashMap;
import java.util.Map;

/**
 * One of the parts of a program that was compiled in several. Making it fills the slots that it
 * exports. A label holds the number of its part, above its index among that part's labels.
 */
public abstract class Part {
  /** Marks the label of a continuation, of whose code each part has a copy. */
  static final int CONTINUATION = 1 << 30;
  private static final int INDEX_BITS = 18;
  private static final int NUMBERS = 1 << 12;

  static final Object[] ALL = new Object[NUMBERS];
  private static final Map<String, Object> SLOTS = new HashMap<>();

  protected Part() {}

  public static int numberOf(int label) {
    return label >>> INDEX_BITS & NUMBERS - 1;
  }

  public static Object of(int label) {
    return ALL[numberOf(label)];
  }

  public static void give(Object value, String slot) {
    SLOTS.put(slot, value);
  }

  public static Object take(String slot) {
    return SLOTS.get(slot);
  }
}
