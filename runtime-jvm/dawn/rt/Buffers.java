package dawn.rt;

/** What the four kinds of buffer have in common: Object[], long[], double[] and byte[]. */
final class Buffers {
  private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

  private Buffers() {}

  static int checkedLength(long length) {
    if (length < 0 || length > MAX_LENGTH)
      throw new OutOfMemoryError();
    return (int) length;
  }

  /**
   * Room for {@code more} beside {@code length}, and as much {@code slack} as a buffer can hold.
   */
  static int room(int length, int more, long slack) {
    return (int) Math.min(checkedLength((long) length + more) + slack, MAX_LENGTH) - length;
  }

  static Object like(Object buffer, long length) {
    int size = checkedLength(length);
    if (buffer instanceof Object[])
      return new Object[size];
    if (buffer instanceof byte[])
      return new byte[size];
    return buffer instanceof long[] ? new long[size] : new double[size];
  }

  static int length(Object buffer) {
    if (buffer instanceof Object[] references)
      return references.length;
    if (buffer instanceof byte[] bytes)
      return bytes.length;
    return buffer instanceof long[] integers ? integers.length : ((double[]) buffer).length;
  }

  static void copyOne(Object from, int index, Object to, int at) {
    if (from instanceof Object[] references)
      ((Object[]) to)[at] = references[index];
    else if (from instanceof long[] integers)
      ((long[]) to)[at] = integers[index];
    else if (from instanceof byte[] bytes)
      ((byte[]) to)[at] = bytes[index];
    else
      ((double[]) to)[at] = ((double[]) from)[index];
  }
}
