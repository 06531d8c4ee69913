package dawn.rt;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The primitives on open files. runtime-c/io.h has their contracts. */
public final class Streams {
  static final long FROM_HERE = 1;

  private static final int TO_READ = 0;
  private static final int TO_WRITE = 1;
  private static final int TO_APPEND = 2;
  private static final OpenOption[][] OPTIONS = {{READ}, {WRITE, CREATE, TRUNCATE_EXISTING},
      {WRITE, CREATE, APPEND}, {WRITE, CREATE_NEW}, {READ, WRITE}};

  private static final Map<Long, Stream> OPEN = new ConcurrentHashMap<>();
  /** The pipes that this thread writes to. Another's may be locked for as long as it is full. */
  private static final ThreadLocal<Set<ChannelStream>> WRITTEN_PIPES = new ThreadLocal<>();
  private static final AtomicLong NEXT_ID = new AtomicLong();

  static {
    for (int descriptor = 0; descriptor <= ConsoleStream.ERR; descriptor++)
      add(new ConsoleStream(descriptor));
    Console.flushStreams = new Runnable() {
      @Override
      public void run() {
        flushAtEnd();
      }
    };
  }

  private Streams() {}

  static long add(Stream stream) {
    long id = NEXT_ID.getAndIncrement();
    OPEN.put(id, stream);
    if (stream instanceof ChannelStream end && end.channel instanceof Pipe.SinkChannel) {
      if (WRITTEN_PIPES.get() == null)
        WRITTEN_PIPES.set(ConcurrentHashMap.newKeySet());
      WRITTEN_PIPES.get().add(end);
    }
    return id;
  }

  static Stream at(long id) throws IOException {
    Stream stream = OPEN.get(id);
    if (stream == null)
      throw new IOException(Status.NOT_OPEN);
    return stream;
  }

  /** Gives the failure of what was pending, which the stream keeps too, or null. */
  private static IOException flushQuietly(ChannelStream stream) {
    synchronized (stream) {
      try {
        if (stream.hasPending())
          stream.flush();
        return null;
      } catch (IOException e) {
        return e;
      }
    }
  }

  /** Lets out all that a child or a person may be waiting for. */
  static void flushBeforeWaiting() {
    Console.flush();
    Set<ChannelStream> pipes = WRITTEN_PIPES.get();
    if (pipes == null)
      return;
    pipes.removeIf(pipe -> !pipe.channel.isOpen());
    pipes.forEach(Streams::flushQuietly);
  }

  /** Nothing is left to hear of a failure now, so it ends the program. */
  private static void flushAtEnd() {
    String name = null;
    IOException failure = null;
    for (Stream stream : OPEN.values()) {
      if (!(stream instanceof ChannelStream file) || !file.hasPending())
        continue;
      IOException lost = flushQuietly(file);
      if (lost != null && !"Broken pipe".equals(lost.getMessage())) {
        name = file.name;
        failure = lost;
      }
    }
    if (failure == null)
      return;
    Console.flush();
    throw Console.fatal("cannot write to " + name, failure);
  }

  private interface Operation {
    Object on(Stream stream) throws IOException;
  }

  /** Leaves the status. After a failure it gives the empty string. */
  private static Object attempt(long id, Operation operation) {
    try {
      Stream stream = at(id);
      synchronized (stream) {
        Object result = operation.on(stream);
        Status.set(null);
        return result;
      }
    } catch (IOException e) {
      Status.setFailed(e);
      return Text.EMPTY;
    }
  }

  private static Stream open(Text name, int mode) throws IOException {
    Path path = HostText.pathOf(name);
    if (mode == TO_WRITE || mode == TO_APPEND) {
      StandardStream output = StandardStream.outputLinkedFrom(path, StandardStream.OUT);
      if (output != null)
        return new ConsoleStream(
            output == StandardStream.OUT ? ConsoleStream.OUT : ConsoleStream.ERR);
    } else if (mode == TO_READ && Files.isDirectory(path)) {
      throw new IOException("Is a directory");
    } else if (mode == TO_READ && StandardStream.IN.isLinkedFrom(path)
        && !Files.isRegularFile(path)) {
      return new ConsoleStream(ConsoleStream.IN);
    }
    return new ChannelStream(FileChannel.open(path, OPTIONS[mode]), name.text(), name.text(),
        Files.isRegularFile(path), mode == TO_APPEND);
  }

  public static long streamOpen(Object name, long mode) {
    try {
      long id = add(open((Text) name, (int) mode));
      Status.set(null);
      return id;
    } catch (IOException e) {
      Status.setFailed(e);
      return -1;
    }
  }

  public static Object streamRead(long id, long most) {
    return attempt(id, stream -> stream.read(most));
  }

  public static Object streamReadLine(long id, long most) {
    return attempt(id, stream -> {
      Text line = stream.readLine(most);
      if (line.length > 0 && line.at(line.length - 1) == '\n')
        stream.lines++;
      return line;
    });
  }

  public static long streamLineNumber(long id) {
    Stream stream = OPEN.get(id);
    return stream == null ? 0 : stream.lines + 1;
  }

  public static void streamWrite(long id, Object content) {
    attempt(id, stream -> {
      stream.write((Text) content);
      return null;
    });
  }

  public static void streamFlush(long id) {
    attempt(id, stream -> {
      stream.flush();
      return null;
    });
  }

  public static void streamSync(long id) {
    attempt(id, stream -> {
      stream.sync();
      return null;
    });
  }

  public static long streamSeek(long id, long offset, long origin) {
    return attempt(id, stream -> stream.seek(offset, origin)) instanceof Long target ? target : 0;
  }

  public static void streamClose(long id) {
    attempt(id, stream -> {
      if (id > ConsoleStream.ERR)
        OPEN.remove(id);
      stream.close();
      return null;
    });
  }
}
