package dawn.rt;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;

/**
 * Pipes to children. Those of Java's own Process will not do: it closes them when the child ends,
 * though a grandchild may still write, and it cannot wait for several. So a child opens ours, by
 * their paths under /proc.
 */
final class Pipes {
  private Pipes() {}

  /** The descriptors of each pipe that this process has open. */
  private static Map<String, TreeSet<Integer>> openPipes() throws IOException {
    Map<String, TreeSet<Integer>> pipes = new HashMap<>();
    try (DirectoryStream<Path> links = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
      for (Path link : links) {
        try {
          String target = Files.readSymbolicLink(link).toString();
          if (target.startsWith("pipe:")) {
            pipes.computeIfAbsent(target, unused -> new TreeSet<>())
                .add(Integer.valueOf(link.getFileName().toString()));
          }
        } catch (NoSuchFileException e) {
          // Another thread has closed it.
        }
      }
    }
    return pipes;
  }

  /** The ids of the streams that read and write it. Java hides a pipe's descriptors. */
  static synchronized long[] open(String name) throws IOException {
    for (;;) {
      Map<String, TreeSet<Integer>> before = openPipes();
      Pipe pipe = Pipe.open();
      boolean isKept = false;
      try {
        Map<String, TreeSet<Integer>> added = openPipes();
        added.keySet().removeAll(before.keySet());
        if (added.isEmpty())
          throw new IOException("/proc does not show this process's pipes");
        // Otherwise Java code has made a pipe at the same moment.
        if (added.size() == 1) {
          isKept = true;
          TreeSet<Integer> ends = added.values().iterator().next();
          return new long[] {
              add(pipe.source(), name, ends.first()), add(pipe.sink(), name, ends.last())};
        }
      } finally {
        if (!isKept) {
          pipe.source().close();
          pipe.sink().close();
        }
      }
    }
  }

  private static long add(SelectableChannel end, String name, int descriptor) {
    return Streams.add(
        new ChannelStream(end, name, Stream.pathOfDescriptor(descriptor), false, false));
  }

  private static SelectableChannel nonBlocking(long id) throws IOException {
    return ((SelectableChannel) ((ChannelStream) Streams.at(id)).channel).configureBlocking(false);
  }

  /** A bit for each of the pipes that is ready. */
  static long await(long[] ids, long timeoutMs) throws IOException {
    try (Selector selector = Selector.open()) {
      for (int i = 0; i < ids.length; i++) {
        if (ids[i] < 0)
          continue;
        SelectableChannel end = nonBlocking(ids[i]);
        end.register(selector, end.validOps(), 1L << i);
      }
      ChannelStream.uninterrupted(
          () -> timeoutMs == 0 ? selector.selectNow() : selector.select(Math.max(timeoutMs, 0)));
      long ready = 0;
      for (SelectionKey key : selector.selectedKeys()) ready |= (Long) key.attachment();
      return ready;
    }
  }

  static long offer(long id, Text content, int from) throws IOException {
    Pipe.SinkChannel sink = (Pipe.SinkChannel) nonBlocking(id);
    int size = Math.min(content.length - from, ChannelStream.BUFFER_BYTES);
    ByteBuffer part = ByteBuffer.wrap(content.data(), content.offset + from, size);
    return ChannelStream.uninterrupted(() -> sink.write(part));
  }
}
