package dawn.rt;

import java.util.Arrays;

/** The primitives on Strings and Bytes, which are the same object. Positions count bytes. */
public final class Strings {
  /** A slice at least this long may share its bytes. */
  private static final int SHARED_BYTES = 128;

  private Strings() {}

  public static long stringSize(Object string) {
    return ((Seq) string).length;
  }
  public static long stringByte(Object string, long index) {
    Seq text = (Seq) string;
    return ((byte[]) text.data)[text.offset + (int) index] & 0xff;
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
    Seq text = OutOfLine.forAppending((Seq) string, (int) width, Sequences.BYTES);
    byte[] bytes = (byte[]) text.data;
    for (int i = 0; i < width; i++) bytes[text.offset + text.length++] = (byte) (word >>> 8 * i);
    return text;
  }

  private static long word(byte[] bytes, int at, int width) {
    long word = 0;
    for (int i = 0; i < width; i++) word |= (bytes[at + i] & 0xffL) << 8 * i;
    return word;
  }

  public static long stringWord(Object string, long at, long width) {
    Seq text = (Seq) string;
    return word((byte[]) text.data, text.offset + (int) at, (int) width);
  }

  public static Object stringConcat(Object a, Object b) {
    Seq text = (Seq) a;
    Seq more = (Seq) b;
    if (more.length == 0)
      return a;
    if (!text.appendsInPlace()
        || more.length > ((byte[]) text.data).length - text.offset - text.length)
      text = OutOfLine.forAppending(text, more.length, Sequences.BYTES);
    System.arraycopy((byte[]) more.data, more.offset, (byte[]) text.data, text.offset + text.length,
        more.length);
    text.length += more.length;
    return text;
  }

  /** Only a slice of half the bytes keeps them all alive. Among threads, an offset is not safe. */
  public static Object stringSlice(Object string, long from, long to) {
    Seq text = (Seq) string;
    byte[] bytes = (byte[]) text.data;
    if (to - from >= SHARED_BYTES && 2 * (to - from) >= bytes.length && !Mode.USES_JAVA)
      return text.view((int) from, (int) to);
    return Seq.ofBytes(Arrays.copyOfRange(bytes, text.offset + (int) from, text.offset + (int) to));
  }

  public static long stringCount(Object string) {
    Seq text = (Seq) string;
    byte[] bytes = (byte[]) text.data;
    int count = 0;
    for (int i = text.offset, end = i + text.length; i < end; i++)
      count += (bytes[i] & 0xc0) != 0x80 ? 1 : 0;
    return count;
  }

  public static boolean stringEqual(Object a, Object b) {
    Seq left = (Seq) a;
    Seq right = (Seq) b;
    if (left == right || left.length != right.length)
      return left == right;
    byte[] x = (byte[]) left.data;
    byte[] y = (byte[]) right.data;
    if (left.length > 8)
      return Arrays.equals(
          x, left.offset, left.offset + left.length, y, right.offset, right.offset + left.length);
    return shortWord(x, left.offset, left.length) == shortWord(y, right.offset, left.length);
  }

  private static long half(byte[] bytes, int at) {
    return bytes[at] & 0xff | (bytes[at + 1] & 0xff) << 8 | (bytes[at + 2] & 0xff) << 16
        | (bytes[at + 3] & 0xffL) << 24;
  }

  /** Each of up to 8 bytes is somewhere in the word. */
  private static long shortWord(byte[] bytes, int at, int size) {
    if (size >= 4)
      return half(bytes, at) | half(bytes, at + size - 4) << 32;
    return size == 0 ? 0
                     : bytes[at] & 0xff | (bytes[at + size / 2] & 0xff) << 8
            | (bytes[at + size - 1] & 0xff) << 16;
  }

  public static long stringDigest(Object string) {
    Seq text = (Seq) string;
    long digest = (long) text.length << 56;
    for (int at = text.offset, size = text.length;; at += 8, size -= 8) {
      digest =
          (digest ^ shortWord((byte[]) text.data, at, Math.min(size, 8))) * 0x9e3779b97f4a7c15L;
      digest ^= digest >>> 32;
      if (size <= 8)
        return digest;
    }
  }

  public static long stringCompare(Object a, Object b) {
    Seq left = (Seq) a;
    Seq right = (Seq) b;
    return Integer.signum(Arrays.compareUnsigned((byte[]) left.data, left.offset,
        left.offset + left.length, (byte[]) right.data, right.offset, right.offset + right.length));
  }

  public static long stringFind(Object string, Object needle, long from) {
    Seq text = (Seq) string;
    byte[] wanted = ((Seq) needle).bytes();
    byte[] bytes = (byte[]) text.data;
    int size = ((Seq) needle).length;
    if (size == 0)
      return from;
    for (int at = text.offset + (int) from, last = text.offset + text.length - size; at <= last;
         at++) {
      if (bytes[at] == wanted[0]
          && (size == 1 || Arrays.equals(bytes, at, at + size, wanted, 0, size)))
        return at - text.offset;
    }
    return -1;
  }
}
