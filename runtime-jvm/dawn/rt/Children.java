package dawn.rt;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The primitives on children that run beside the program. runtime-c/io.h has their contracts. */
public final class Children {
  private static final Map<Long, Launch.Started> KNOWN = new ConcurrentHashMap<>();
  private static final AtomicLong LAST_ID = new AtomicLong();

  private Children() {}

  /** Leaves the status. After a failure it gives -1. */
  private static long attempt(ChannelStream.Call call) {
    try {
      long result = call.make();
      Status.set(null);
      return result;
    } catch (IOException e) {
      Status.setFailed(e);
      return -1;
    }
  }

  private static Launch.Started at(long id) throws IOException {
    Launch.Started child = KNOWN.get(id);
    if (child == null)
      throw new IOException(Status.NOT_OPEN);
    return child;
  }

  public static Object childPipe(Object name) {
    try {
      long[] ids = Pipes.open(((Text) name).text());
      Status.set(null);
      return HostText.words(ids);
    } catch (IOException e) {
      Status.setFailed(e);
      return Text.EMPTY;
    }
  }

  public static long childAwaitPipes(long in, long out, long err, long timeoutMs) {
    return attempt(() -> Pipes.await(new long[] {in, out, err}, timeoutMs));
  }

  public static long childOffer(long in, Object content, long from) {
    return attempt(() -> Pipes.offer(in, (Text) content, (int) from));
  }

  private static String placeOf(long id, int descriptor) throws IOException {
    String path = Streams.at(id).path();
    return path.equals(Stream.pathOfDescriptor(descriptor)) ? "" : path;
  }

  private static List<String> textsIn(Object joined) {
    List<String> texts = new ArrayList<>();
    for (Text text : HostText.split((Text) joined)) texts.add(text.text());
    return texts;
  }

  public static long childStart(Object arguments, Object settings, boolean inherits,
      Object directory, long in, long out, long err) {
    Console.flush();
    return attempt(() -> {
      // The child would miss what is in our buffer.
      if (Streams.at(in) instanceof ChannelStream input && input.hasReadAhead())
        throw new IOException("Device or resource busy");
      boolean isMerged = Streams.at(out).path().equals(Streams.at(err).path());
      Launch launch = new Launch(textsIn(arguments), textsIn(settings), inherits,
          List.of(((Text) directory).text(), placeOf(in, ConsoleStream.IN),
              placeOf(out, ConsoleStream.OUT),
              isMerged ? Launch.MERGED : placeOf(err, ConsoleStream.ERR)));
      long id = LAST_ID.incrementAndGet();
      KNOWN.put(id,
          launch.canStartHere() ? launch.start(new ProcessBuilder()) : Utf8Starter.start(launch));
      return id;
    });
  }

  public static long childPid(long id) {
    return attempt(() -> at(id).pid());
  }

  public static long childWait(long id, long timeoutMs) {
    return attempt(() -> {
      CompletableFuture<Integer> status = at(id).status().copy();
      Streams.flushBeforeWaiting();
      if (timeoutMs >= 0)
        status.completeOnTimeout(-1, timeoutMs, TimeUnit.MILLISECONDS);
      try {
        return status.join();
      } catch (CompletionException e) {
        throw new IOException("No child processes", e);
      }
    });
  }

  public static void childSignal(long id, boolean isForced) {
    attempt(() -> {
      Launch.Started child = at(id);
      if (child.handle() == null || child.status().isDone())
        return 0;
      boolean isSent = isForced ? child.handle().destroyForcibly() : child.handle().destroy();
      if (!isSent && child.handle().isAlive())
        throw new IOException("Operation not permitted");
      return 0;
    });
  }

  public static void childForget(long id) {
    Status.set(KNOWN.remove(id) == null ? Status.NOT_OPEN : null);
  }
}
