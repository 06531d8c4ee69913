package dawn.rt;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/**
 * One of the three standard descriptors, unbuffered. It waits also where the descriptor does not
 * block. That takes a channel, as a stream then throws and does not say how much it has written.
 */
final class StandardStream extends OutputStream {
  static final StandardStream IN = new StandardStream(FileDescriptor.in, "/dev/fd/0");
  static final StandardStream OUT = new StandardStream(FileDescriptor.out, "/dev/fd/1");
  static final StandardStream ERR = new StandardStream(FileDescriptor.err, "/dev/fd/2");

  /** Java copies what it writes. */
  private static final int WRITTEN_AT_ONCE = 1 << 16;
  private static final long SHORTEST_PAUSE_NS = 50_000;
  private static final long LONGEST_PAUSE_NS = 5_000_000;

  private final FileDescriptor descriptor;
  private final String link;
  private FileChannel channel;

  private StandardStream(FileDescriptor descriptor, String link) {
    this.descriptor = descriptor;
    this.link = link;
  }

  /** Whether the path is a symbolic link that leads to this stream, as /dev/stdout does. */
  boolean isLinkedFrom(Path path) {
    return Files.isSymbolicLink(path) && isFile(path);
  }

  boolean isFile(Path path) {
    try {
      return Files.isSameFile(path, Path.of(link));
    } catch (IOException e) {
      return false;
    }
  }

  /** The output that the path is a link to, or null. Where both are one file, {@code preferred}. */
  static StandardStream outputLinkedFrom(Path path, StandardStream preferred) {
    if (!Files.isSymbolicLink(path))
      return null;
    if (preferred.isFile(path))
      return preferred;
    StandardStream other = preferred == OUT ? ERR : OUT;
    return other.isFile(path) ? other : null;
  }

  /** An interrupt closes a channel and then its stream, but the descriptor must stay open. */
  private FileChannel newChannel() {
    if (this == IN) {
      return new FileInputStream(descriptor) {
        @Override
        public void close() {}
      }.getChannel();
    }
    return new FileOutputStream(descriptor) {
      @Override
      public void close() {}
    }.getChannel();
  }

  /** Moves at least a byte, unless the input has ended. An interrupt is still there after it. */
  private void transfer(ByteBuffer bytes) throws IOException {
    int start = bytes.position();
    boolean wasInterrupted = false;
    try {
      // Java cannot wait for a descriptor, so this tries again after ever longer pauses.
      for (long pause = SHORTEST_PAUSE_NS; bytes.position() == start;
           pause = Math.min(2 * pause, LONGEST_PAUSE_NS)) {
        wasInterrupted |= Thread.interrupted();
        if (channel == null)
          channel = newChannel();
        try {
          if ((this == IN ? channel.read(bytes) : channel.write(bytes)) != 0)
            return;
          LockSupport.parkNanos(pause);
        } catch (ClosedChannelException e) {
          if (!descriptor.valid())
            throw new IOException("Bad file descriptor", e);
          channel = null;
        }
      }
    } finally {
      if (wasInterrupted)
        Thread.currentThread().interrupt();
    }
  }

  /** Gives 0 at the end of the input. */
  synchronized int read(byte[] room) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(room);
    transfer(bytes);
    return bytes.position();
  }

  @Override
  public void write(int one) throws IOException {
    write(new byte[] {(byte) one}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int start, int size) throws IOException {
    for (int end = start + size; start < end;) {
      ByteBuffer part = ByteBuffer.wrap(bytes, start, Math.min(end - start, WRITTEN_AT_ONCE));
      transfer(part);
      start = part.position();
    }
  }
}
