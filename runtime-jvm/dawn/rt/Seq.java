package dawn.rt;

import java.nio.charset.StandardCharsets;

/**
 * An array, a String or Bytes: the first {@code length} elements of a buffer.
 *
 * <p>Later versions share the buffer. Only the newest is open, and may write past its end, so
 * appending in a loop is linear while every older version stays as it was.
 */
public final class Seq {
  /** The empty sequence of every layout. */
  static final Seq EMPTY = new Seq(new byte[0], 0, false);

  private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

  /** An Object[], long[], double[] or byte[]. When the length is 0 and it is not open, any. */
  final Object data;
  final int length;
  private boolean open;

  Seq(Object data, int length, boolean open) {
    this.data = data;
    this.length = length;
    this.open = open;
  }

  /** Takes over all of a full buffer. */
  public static Object of(Object data, int length) {
    return new Seq(data, length, true);
  }

  static Seq ofBytes(byte[] bytes) {
    return new Seq(bytes, bytes.length, false);
  }

  static Seq ofText(String text) {
    return ofBytes(text.getBytes(StandardCharsets.UTF_8));
  }

  byte[] bytes() {
    return (byte[]) data;
  }

  String text() {
    return new String(bytes(), 0, length, StandardCharsets.UTF_8);
  }

  boolean isOpen() {
    return open;
  }

  /** Whether the caller may now write past the end. Only one caller ever may. */
  boolean claim() {
    return Mode.USES_JAVA ? claimAmongThreads() : claimAlone();
  }

  private boolean claimAlone() {
    boolean wasOpen = open;
    open = false;
    return wasOpen;
  }

  private synchronized boolean claimAmongThreads() {
    return claimAlone();
  }

  /** The size of the next buffer: twice this one's when it is full, and else just a little more. */
  int nextCapacity(boolean wasOpen, int more, int slack) {
    long needed = (long) length + more;
    return Math.max(checkedLength(needed),
        (int) Math.min(wasOpen ? 2L * length + slack : needed + slack, MAX_LENGTH));
  }

  /** Copies the elements to the start of the buffer, and gives it. */
  <T> T copyInto(T buffer) {
    if (length > 0)
      System.arraycopy(data, 0, buffer, 0, length);
    return buffer;
  }

  static int checkedLength(long length) {
    if (length < 0 || length > MAX_LENGTH)
      throw new OutOfMemoryError();
    return (int) length;
  }
}
