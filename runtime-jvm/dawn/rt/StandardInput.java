package dawn.rt;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;

/**
 * Stdin and its buffer. It is also Java's System.in, so that neither side takes the other's bytes.
 */
final class StandardInput extends InputStream {
  static final StandardInput REAL = new StandardInput(null);

  /** What Java has put in the place of stdin, or null. */
  final InputStream substitute;
  private final byte[] buffer;
  private int next;
  private int size;
  /** A line ended at a carriage return, so a line feed that follows belongs to it. */
  private boolean afterCarriageReturn;
  private FileInputStream counter;

  StandardInput(InputStream substitute) {
    this.substitute = substitute;
    // Java may read from its own stream too, so nothing of that is read ahead.
    buffer = new byte[substitute == null ? 1 << 16 : 1];
  }

  private InputStream source() throws IOException {
    if (substitute != null)
      return substitute;
    if (counter == null) {
      // Where stdin was closed, the first file that the JVM opened has its number.
      if (StandardStream.IN.isFile(Path.of(System.getProperty("java.home", ""), "lib/modules")))
        throw new IOException("Bad file descriptor");
      counter = new FileInputStream(FileDescriptor.in);
    }
    return counter;
  }

  private boolean hasBuffered() {
    if (afterCarriageReturn && next < size) {
      afterCarriageReturn = false;
      if (buffer[next] == '\n')
        next++;
    }
    return next < size;
  }

  /** False at the end. */
  private boolean readOnce() throws IOException {
    // Whoever is to answer must first see the question.
    Console.flush();
    InputStream source = source();
    int count = source == substitute ? source.read(buffer) : StandardStream.IN.read(buffer);
    next = 0;
    size = Math.max(count, 0);
    return size > 0;
  }

  /** Waits until there is a byte to take. False at the end. */
  private boolean fill() throws IOException {
    while (!hasBuffered()) {
      if (!readOnce())
        return false;
    }
    return true;
  }

  @Override
  public synchronized int read() throws IOException {
    return fill() ? buffer[next++] & 0xff : -1;
  }

  @Override
  public synchronized int read(byte[] room, int start, int most) throws IOException {
    Objects.checkFromIndexSize(start, most, room.length);
    if (most == 0)
      return 0;
    if (!fill())
      return -1;
    int count = Math.min(most, size - next);
    System.arraycopy(buffer, next, room, start, count);
    next += count;
    return count;
  }

  /** Only bytes that have been read count, as the next may be the rest of a line's end. */
  @Override
  public synchronized int available() throws IOException {
    while (!hasBuffered()) {
      if (source().available() <= 0 || !readOnce())
        return 0;
    }
    return size - next;
  }

  /** Up to and with the next line feed, but at most {@code most} bytes. */
  synchronized byte[] readThroughLineFeed(long most) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (boolean isWhole = false; !isWhole && line.size() < most && fill();) {
      int start = next;
      int limit = start + (int) Math.min(size - start, most - line.size());
      while (next < limit && !isWhole) isWhole = buffer[next++] == '\n';
      line.write(buffer, start, next - start);
    }
    return line.toByteArray();
  }

  /** Without its line end. Null at the end of the input. */
  synchronized byte[] readLine() throws IOException {
    ByteArrayOutputStream earlier = null;
    while (fill()) {
      int start = next;
      while (next < size && buffer[next] != '\n' && buffer[next] != '\r') next++;
      int end = next;
      boolean isWhole = end < size;
      if (isWhole)
        afterCarriageReturn = buffer[next++] == '\r';
      if (isWhole && earlier == null)
        return Arrays.copyOfRange(buffer, start, end);
      if (earlier == null)
        earlier = new ByteArrayOutputStream();
      earlier.write(buffer, start, end - start);
      if (isWhole)
        break;
    }
    return earlier == null ? null : earlier.toByteArray();
  }
}
