package dawn.rt;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Arrays;

/** An open file or an end of a pipe, and its buffer. */
final class ChannelStream extends Stream {
  static final int BUFFER_BYTES = 1 << 16;

  final Channel channel;
  final String name;
  private final String path;
  private final boolean isRegular;
  private final boolean appends;
  /** It has either bytes to read, from `next` to `end`, or `pending` bytes to write. */
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int next;
  private int end;
  private int pending;
  /** Of the first write that failed. */
  private IOException failure;

  ChannelStream(Channel channel, String name, String path, boolean isRegular, boolean appends) {
    this.channel = channel;
    this.name = name;
    this.path = path;
    this.isRegular = isRegular;
    this.appends = appends;
  }

  interface Call {
    long make() throws IOException;
  }

  /** An interrupt that Java code has left would close the channel, so it is set aside. */
  static long uninterrupted(Call call) throws IOException {
    boolean wasInterrupted = Thread.interrupted();
    try {
      return call.make();
    } finally {
      if (wasInterrupted)
        Thread.currentThread().interrupt();
    }
  }

  /** Gives 0 at the end. */
  private int readOnce(byte[] room) throws IOException {
    if (!isRegular)
      Streams.flushBeforeWaiting();
    flush();
    ByteBuffer bytes = ByteBuffer.wrap(room);
    uninterrupted(() -> ((ReadableByteChannel) channel).read(bytes));
    return bytes.position();
  }

  /** How many of the next `most` bytes are in the buffer, after waiting for one. */
  private int fill(long most) throws IOException {
    if (next == end) {
      next = end = 0;
      end = readOnce(buffer);
    }
    return (int) Math.min(most, end - next);
  }

  private Text take(int size) {
    next += size;
    return Text.of(Arrays.copyOfRange(buffer, next - size, next));
  }

  @Override
  Text read(long most) throws IOException {
    if (!isRegular || next < end || most < BUFFER_BYTES)
      return take(fill(most));
    // A whole chunk need not pass through the buffer.
    byte[] chunk = new byte[BUFFER_BYTES];
    int size = readOnce(chunk);
    return Text.of(size == BUFFER_BYTES ? chunk : Arrays.copyOf(chunk, size));
  }

  @Override
  Text readLine(long most) throws IOException {
    for (ByteArrayOutputStream earlier = null;;) {
      int limit = fill(most);
      int size = 0;
      while (size < limit && buffer[next + size] != '\n') size++;
      boolean isLast = size < limit || size == 0 || size == most;
      size = Math.min(size + 1, limit);
      if (isLast && earlier == null)
        return take(size);
      if (earlier == null)
        earlier = new ByteArrayOutputStream();
      earlier.write(buffer, next, size);
      next += size;
      most -= size;
      if (isLast)
        return Text.of(earlier.toByteArray());
    }
  }

  private void send(byte[] data, int start, int size) throws IOException {
    // Java copies what it writes, and only an append must be one write.
    int most = appends ? size : BUFFER_BYTES;
    try {
      for (int done = 0; done < size && failure == null;) {
        ByteBuffer part = ByteBuffer.wrap(data, start + done, Math.min(most, size - done));
        done += (int) uninterrupted(() -> ((WritableByteChannel) channel).write(part));
      }
    } catch (IOException e) {
      failure = e;
    }
    if (failure != null)
      throw failure;
  }

  @Override
  void write(Text content) throws IOException {
    // What was read ahead is given back, so that the write lands where reading stopped.
    if (next < end)
      moveTo(seek(0, Streams.FROM_HERE));
    if (failure != null || content.length > BUFFER_BYTES - pending)
      flush();
    if (content.length > BUFFER_BYTES) {
      send(content.data(), content.offset, content.length);
    } else {
      Text.copy(content.data(), content.offset, buffer, pending, content.length);
      pending += content.length;
    }
  }

  boolean hasReadAhead() {
    return end > 0;
  }

  boolean hasPending() {
    return pending > 0;
  }

  @Override
  void flush() throws IOException {
    int size = pending;
    pending = 0;
    send(buffer, 0, size);
  }

  @Override
  void sync() throws IOException {
    flush();
    if (!isRegular)
      return;
    try {
      uninterrupted(() -> {
        ((FileChannel) channel).force(true);
        return 0;
      });
    } catch (IOException e) {
      // The system reports a lost write once, and a second try would succeed.
      failure = e;
      throw e;
    }
  }

  private void moveTo(long target) throws IOException {
    uninterrupted(() -> ((FileChannel) channel).position(target).position());
    next = end = 0;
  }

  @Override
  long seek(long offset, long origin) throws IOException {
    if (!(channel instanceof FileChannel file))
      return super.seek(offset, origin);
    long here = uninterrupted(file::position) + pending - (end - next);
    if (origin == Streams.FROM_HERE && offset == 0)
      return here;
    flush();
    long[] bases = {0, here, uninterrupted(file::size)};
    // No base is negative, so a sum that overflows is.
    long target = bases[(int) origin] + offset;
    if (target < 0)
      throw new IOException("Invalid argument");
    moveTo(target);
    lines = 0;
    return target;
  }

  @Override
  void close() throws IOException {
    try (channel) {
      flush();
    }
  }

  @Override
  String path() {
    return path;
  }
}
