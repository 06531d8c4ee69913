package dawn.rt;

import java.util.Arrays;

/** The primitives on Strings and Bytes, which are the same object. Positions count bytes. */
public final class Strings {
  private Strings() {}

  public static long stringSize(Object string) {
    return ((Text) string).length;
  }
  public static long stringByte(Object string, long index) {
    return ((Text) string).at((int) index) & 0xff;
  }
  @OutOfLine
  public static Object stringNew(long capacity) {
    return Text.withRoom(Buffers.checkedLength(capacity));
  }
  @OutOfLine
  public static Object stringExpect(Object string, long more) {
    return more <= 0 ? string : ((Text) string).expecting(Buffers.checkedLength(more));
  }
  public static Object stringPushByte(Object string, long value) {
    Text text = ((Text) string).withRoomFor(1);
    text.data[text.offset + text.length++] = (byte) value;
    return text;
  }
  public static Object stringToBytes(Object string) {
    return string;
  }
  public static Object bytesToString(Object bytes) {
    return bytes;
  }

  @OutOfLine
  public static Object stringPushWord(Object string, long word, long width) {
    Text text = ((Text) string).withRoomFor((int) width);
    byte[] bytes = text.data;
    int end = text.offset + text.length;
    if (width == 8) {
      putHalf(bytes, end, (int) word);
      putHalf(bytes, end + 4, (int) (word >>> 32));
    } else {
      for (int i = 0; i < (int) width; i++) bytes[end + i] = (byte) (word >>> 8 * i);
    }
    text.length += (int) width;
    return text;
  }

  private static void putHalf(byte[] bytes, int at, int half) {
    bytes[at] = (byte) half;
    bytes[at + 1] = (byte) (half >>> 8);
    bytes[at + 2] = (byte) (half >>> 16);
    bytes[at + 3] = (byte) (half >>> 24);
  }

  private static long word(byte[] bytes, int at, int width) {
    if (width == 8)
      return half(bytes, at) | half(bytes, at + 4) << 32;
    if (width == 4)
      return half(bytes, at);
    long word = 0;
    for (int i = 0; i < width; i++) word |= (bytes[at + i] & 0xffL) << 8 * i;
    return word;
  }

  public static long stringWord(Object string, long at, long width) {
    Text text = (Text) string;
    return word(text.data(), text.offset + (int) at, (int) width);
  }

  @OutOfLine
  public static Object stringConcat(Object a, Object b) {
    Text more = (Text) b;
    int size = more.length;
    if (size == 0)
      return a;
    Text text = ((Text) a).withRoomFor(size);
    Text.copy(more.data(), more.offset, text.data, text.end(), size);
    text.length += size;
    return text;
  }

  @OutOfLine
  public static Object stringSlice(Object string, long from, long to) {
    return ((Text) string).slice((int) from, (int) to);
  }

  @OutOfLine
  public static long stringCount(Object string) {
    Text text = (Text) string;
    byte[] bytes = text.data();
    int count = 0;
    for (int i = text.offset, end = i + text.length; i < end; i++)
      count += (bytes[i] & 0xc0) != 0x80 ? 1 : 0;
    return count;
  }

  public static boolean stringEqual(Object a, Object b) {
    Text left = (Text) a;
    Text right = (Text) b;
    if (left == right || left.length != right.length)
      return left == right;
    return left.length == 1 ? left.at(0) == right.at(0) : haveSameBytes(left, right);
  }

  @OutOfLine
  private static boolean haveSameBytes(Text left, Text right) {
    byte[] x = left.data();
    byte[] y = right.data();
    if (left.length > 8)
      return Arrays.equals(
          x, left.offset, left.offset + left.length, y, right.offset, right.offset + left.length);
    return shortWord(x, left.offset, left.length) == shortWord(y, right.offset, left.length);
  }

  private static long half(byte[] bytes, int at) {
    return Integer.toUnsignedLong(bytes[at] & 0xff | (bytes[at + 1] & 0xff) << 8
        | (bytes[at + 2] & 0xff) << 16 | bytes[at + 3] << 24);
  }

  /** Each of up to 8 bytes is somewhere in the word. */
  private static long shortWord(byte[] bytes, int at, int size) {
    if (size >= 4)
      return half(bytes, at) | half(bytes, at + size - 4) << 32;
    return size == 0 ? 0
                     : bytes[at] & 0xff | (bytes[at + size / 2] & 0xff) << 8
            | (bytes[at + size - 1] & 0xff) << 16;
  }

  @OutOfLine
  public static long stringDigest(Object string) {
    Text text = (Text) string;
    byte[] bytes = text.data();
    long digest = (long) text.length << 56;
    for (int at = text.offset, size = text.length;; at += 8, size -= 8) {
      digest = (digest ^ shortWord(bytes, at, Math.min(size, 8))) * 0x9e3779b97f4a7c15L;
      digest ^= digest >>> 32;
      if (size <= 8)
        return digest;
    }
  }

  /** Parsers compare many strings of one character. */
  public static long stringCompare(Object a, Object b) {
    Text left = (Text) a;
    Text right = (Text) b;
    return left.length == 1 && right.length == 1
        ? Integer.signum((left.at(0) & 0xff) - (right.at(0) & 0xff))
        : compare(left, right);
  }

  @OutOfLine
  private static long compare(Text left, Text right) {
    byte[] x = left.data();
    byte[] y = right.data();
    // Most strings differ before the library's method has checked its arguments.
    int common = Math.min(left.length, right.length);
    for (int i = 0; i < Math.min(common, 8); i++) {
      int difference = (x[left.offset + i] & 0xff) - (y[right.offset + i] & 0xff);
      if (difference != 0)
        return Integer.signum(difference);
    }
    if (common <= 8)
      return Integer.signum(left.length - right.length);
    return Integer.signum(Arrays.compareUnsigned(
        x, left.offset, left.offset + left.length, y, right.offset, right.offset + right.length));
  }

  @OutOfLine
  public static long stringFind(Object string, Object needle, long from) {
    Text text = (Text) string;
    byte[] wanted = ((Text) needle).data();
    byte[] bytes = text.data();
    int start = ((Text) needle).offset;
    int size = ((Text) needle).length;
    if (size == 0)
      return from;
    for (int at = text.offset + (int) from, last = text.offset + text.length - size; at <= last;
         at++) {
      if (bytes[at] == wanted[start]
          && (size == 1 || Arrays.equals(bytes, at, at + size, wanted, start, start + size)))
        return at - text.offset;
    }
    return -1;
  }
}
