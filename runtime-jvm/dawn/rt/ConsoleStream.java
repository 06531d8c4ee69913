package dawn.rt;

import java.io.IOException;
import java.util.Arrays;

/** A standard stream, through the console's own buffers. */
final class ConsoleStream extends Stream {
  static final int IN = 0;
  static final int OUT = 1;
  static final int ERR = 2;

  private final int descriptor;

  ConsoleStream(int descriptor) {
    this.descriptor = descriptor;
  }

  @Override
  Text read(long most) {
    byte[] room = new byte[(int) Math.min(most, ChannelStream.BUFFER_BYTES)];
    try {
      int size = Math.max(Console.input().read(room), 0);
      return Text.of(size == room.length ? room : Arrays.copyOf(room, size));
    } catch (IOException e) {
      throw Console.unreadable(e);
    }
  }

  @Override
  Text readLine(long most) {
    try {
      return Text.of(Console.input().readThroughLineFeed(most));
    } catch (IOException e) {
      throw Console.unreadable(e);
    }
  }

  private void requireReader() throws IOException {
    if (descriptor == OUT && Console.consoleIsClosed())
      throw new IOException("Broken pipe");
  }

  @Override
  void write(Text content) throws IOException {
    Console.consoleWrite(descriptor == ERR, content);
    requireReader();
  }

  @Override
  void flush() throws IOException {
    Console.flush();
    requireReader();
  }

  @Override
  void close() throws IOException {
    flush();
  }

  @Override
  String path() {
    return pathOfDescriptor(descriptor);
  }
}
