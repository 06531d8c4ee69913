package dawn.rt;

import java.util.Arrays;

/** The primitives on Strings and Bytes, which are the same object. Positions count bytes. */
public final class Strings {
  private Strings() {}

  public static long stringSize(Object string) {
    return ((Seq) string).length;
  }
  public static long stringByte(Object string, long index) {
    return Sequences.arrayGetByte(string, index);
  }
  public static Object stringNew(long capacity) {
    return Sequences.arrayNewByte(capacity);
  }
  public static Object stringPushByte(Object string, long value) {
    return Sequences.arrayPushByte(string, (int) value);
  }
  public static Object stringToBytes(Object string) {
    return string;
  }
  public static Object bytesToString(Object bytes) {
    return bytes;
  }

  public static Object stringPushWord(Object string, long word, long width) {
    Seq old = (Seq) string;
    byte[] room = Sequences.roomForByte(old, width);
    for (int i = 0; i < width; i++) room[old.length + i] = (byte) (word >>> 8 * i);
    return new Seq(room, old.length + (int) width, true);
  }

  public static long stringWord(Object string, long at, long width) {
    byte[] bytes = ((Seq) string).bytes();
    long word = 0;
    for (int i = 0; i < width; i++) word |= (bytes[(int) at + i] & 0xffL) << 8 * i;
    return word;
  }

  public static Object stringConcat(Object a, Object b) {
    int more = ((Seq) b).length;
    return more == 0 ? a : Sequences.arrayAppendByte(a, b, 0, more);
  }

  public static Object stringSlice(Object string, long from, long to) {
    return Seq.ofBytes(Arrays.copyOfRange(((Seq) string).bytes(), (int) from, (int) to));
  }

  public static long stringCount(Object string) {
    byte[] bytes = ((Seq) string).bytes();
    int count = 0;
    for (int i = 0, size = ((Seq) string).length; i < size; i++)
      count += (bytes[i] & 0xc0) != 0x80 ? 1 : 0;
    return count;
  }

  public static boolean stringEqual(Object a, Object b) {
    Seq left = (Seq) a;
    Seq right = (Seq) b;
    return left.length == right.length
        && Arrays.equals(left.bytes(), 0, left.length, right.bytes(), 0, right.length);
  }

  public static long stringCompare(Object a, Object b) {
    Seq left = (Seq) a;
    Seq right = (Seq) b;
    return Integer.signum(
        Arrays.compareUnsigned(left.bytes(), 0, left.length, right.bytes(), 0, right.length));
  }

  public static long stringFind(Object string, Object needle, long from) {
    byte[] text = ((Seq) string).bytes();
    byte[] wanted = ((Seq) needle).bytes();
    int size = ((Seq) needle).length;
    if (size == 0)
      return from;
    for (int at = (int) from, last = ((Seq) string).length - size; at <= last; at++) {
      if (text[at] == wanted[0]
          && (size == 1 || Arrays.equals(text, at, at + size, wanted, 0, size)))
        return at;
    }
    return -1;
  }
}
