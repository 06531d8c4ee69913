package dawn.rt;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The conversions at the `use java` boundary (spec 9). `check` writes the calls to them. */
public final class Java {
  private Java() {}

  public static String toString(Object string) {
    return ((Text) string).text();
  }

  /** Half a surrogate pair becomes U+FFFD, as a Dawn String holds only scalar values. */
  public static Object fromString(String text) {
    char[] repaired = null;
    for (int i = 0; i < text.length(); i++) {
      if (!Character.isSurrogate(text.charAt(i)))
        continue;
      if (Character.isSupplementaryCodePoint(text.codePointAt(i))) {
        i++;
        continue;
      }
      if (repaired == null)
        repaired = text.toCharArray();
      repaired[i] = '\ufffd';
    }
    return Text.of(
        (repaired == null ? text : new String(repaired)).getBytes(StandardCharsets.UTF_8));
  }

  /** Both directions copy, as Java may write to an array and Bytes never change. */
  public static byte[] toBytes(Object bytes) {
    return ((Text) bytes).copyOfRange(0, ((Text) bytes).length);
  }

  public static Object fromBytes(byte[] bytes) {
    return Text.of(bytes.clone());
  }

  public static boolean hostEqual(Object a, Object b) {
    return a.equals(b);
  }

  public static long hostHash(Object value) {
    return value.hashCode();
  }

  public static boolean isNull(Object value) {
    return value == null;
  }

  public static Object callbackArgument(Object value) {
    if (value == null)
      throw new PanicError("Java passed null across a callback boundary");
    return value;
  }

  /** For an argument that may also be an unsigned bit pattern, as 0xFF is for a byte. */
  public static long narrowArgument(long value, long bits) {
    return value >> bits == 0 ? value : narrowResult(value, bits);
  }

  public static long narrowResult(long value, long bits) {
    long high = value >> bits - 1;
    if (high != 0 && high != -1)
      throw new PanicError(value + " does not fit in a Java integer of " + bits + " bits");
    return value;
  }

  public static List<Object> toList(Object array, boolean holdsText) {
    Seq elements = (Seq) array;
    Object buffer = Buffers.like(elements.buffer(), elements.length);
    elements.copyTo(0, elements.length, buffer, 0);
    List<Object> list = new ArrayList<>(elements.length);
    for (int i = 0; i < elements.length; i++) {
      if (buffer instanceof long[] numbers)
        list.add(numbers[i]);
      if (buffer instanceof double[] numbers)
        list.add(numbers[i]);
      if (buffer instanceof byte[] flags)
        list.add(flags[i] != 0);
      if (buffer instanceof Object[] objects)
        list.add(holdsText ? toString(objects[i]) : objects[i]);
    }
    return Collections.unmodifiableList(list);
  }
}
