package dawn.rt;

/** What the kinds of buffer have in common: Object[], long[], double[], byte[] and {@link Rows}. */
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

  @OutOfLine
  static Object like(Object buffer, long length) {
    int size = checkedLength(length);
    if (buffer instanceof Object[])
      return new Object[size];
    if (buffer instanceof byte[])
      return new byte[size];
    if (buffer instanceof Rows rows)
      return new Rows(size, rows.wordsPerRow, rows.referencesPerRow);
    return buffer instanceof long[] ? new long[size] : new double[size];
  }

  static int length(Object buffer) {
    if (buffer instanceof long[] integers)
      return integers.length;
    if (buffer instanceof Rows rows)
      return rows.capacity;
    if (buffer instanceof Object[] references)
      return references.length;
    return buffer instanceof byte[] bytes ? bytes.length : ((double[]) buffer).length;
  }

  static void copy(Object from, int index, Object to, int at, int count) {
    if (count == 0)
      return;
    if (from instanceof Rows rows)
      rows.copy(index, (Rows) to, at, count);
    else
      System.arraycopy(from, index, to, at, count);
  }

  static void copyOne(Object from, int index, Object to, int at) {
    if (from instanceof Object[] references)
      ((Object[]) to)[at] = references[index];
    else if (from instanceof long[] integers)
      ((long[]) to)[at] = integers[index];
    else
      copy(from, index, to, at, 1);
  }

  /** Counts the buffer as a holder of these elements. */
  @OutOfLine
  static void retain(Object buffer, int from, int to) {
    if (buffer instanceof Rows rows) {
      retain(rows.references, from * rows.referencesPerRow, to * rows.referencesPerRow);
    } else if (buffer instanceof Object[] references) {
      for (int i = from; i < to; i++) Counts.retain(references[i]);
    }
  }

  /**
   * Lets the collector have the elements of a range, but for those from {@code from} to {@code
   * to}.
   */
  @OutOfLine
  static void clearAround(Object buffer, int start, int from, int to, int end) {
    int width = buffer instanceof Rows rows ? rows.referencesPerRow : 1;
    if ((buffer instanceof Rows rows ? rows.references : buffer) instanceof Object[] references) {
      for (int i = start * width; i < from * width; i++) references[i] = null;
      for (int i = to * width; i < end * width; i++) references[i] = null;
    }
  }

  /** Takes an element out, and gives back the buffer's count on it. */
  static void vacate(Object buffer, int at) {
    if (buffer instanceof Object[] references) {
      Counts.release(references[at]);
      references[at] = null;
    } else if (buffer instanceof Rows rows && rows.references != null) {
      vacateRow(rows, at);
    }
  }

  @OutOfLine
  private static void vacateRow(Rows rows, int at) {
    for (int i = 0; i < rows.referencesPerRow; i++)
      vacate(rows.references, at * rows.referencesPerRow + i);
  }
}
