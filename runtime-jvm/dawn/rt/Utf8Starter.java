package dawn.rt;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Starts the children whose words this JVM cannot encode. Its encoding is fixed when it starts, and
 * under LANG=C has only ASCII. So a second JVM, in a UTF-8 locale and with our standard streams,
 * runs them for it. That one serves any number of children, and ends when its socket closes.
 */
final class Utf8Starter {
  /** The second JVM gets another locale and none of the user's options. A child gets them back. */
  private static final List<String> REPLACED_VARIABLES =
      List.of("LC_ALL", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
  /** The first word of a request: for a Child, or for a Launch. */
  private static final String RUN = "run";
  private static final String START = "start";
  private static final String HAS_FAILED =
      "the locale is not UTF-8, and the JVM that was to start it in one failed: ";
  private static final String NO_LOCALE =
      "text that is not ASCII needs a UTF-8 locale, such as C.UTF-8";
  private static final Queue<SocketChannel> IDLE = new ConcurrentLinkedQueue<>();

  static {
    // A JVM is slow to exit while it has a child.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> IDLE.forEach(Utf8Starter::closeQuietly)));
  }

  private Utf8Starter() {}

  /** On a thread of its own, as an interrupt would close the socket. */
  static Child.Outcome run(Child child) {
    return CompletableFuture.supplyAsync(() -> ask(child), task -> new Thread(task).start()).join();
  }

  private static Child.Outcome ask(Child child) {
    SocketChannel socket = IDLE.poll();
    try {
      if (socket == null)
        socket = startJvm();
      send(socket, List.of(RUN, child.outPath(), child.errPath()));
      send(socket, child.words());
      List<String> reply = receive(socket);
      IDLE.add(socket);
      return new Child.Outcome(
          Long.parseLong(reply.get(0)), reply.size() > 1 ? reply.get(1) : null);
    } catch (IOException e) {
      if (socket != null)
        closeQuietly(socket);
      return new Child.Outcome(Child.PROGRAM_AT_FAULT, HAS_FAILED + e);
    }
  }

  /** The second JVM serves no other child until this one ends. */
  static Launch.Started start(Launch launch) throws IOException {
    CompletableFuture<Launch.Started> started = new CompletableFuture<>();
    Thread attendant = new Thread(() -> attend(launch, started));
    attendant.setDaemon(true);
    attendant.start();
    try {
      return started.join();
    } catch (CompletionException e) {
      throw new IOException(e.getCause().getMessage(), e);
    }
  }

  private static void attend(Launch launch, CompletableFuture<Launch.Started> started) {
    CompletableFuture<Integer> status = new CompletableFuture<>();
    SocketChannel socket = IDLE.poll();
    try {
      if (socket == null)
        socket = startJvm();
      send(socket, List.of(START, Boolean.toString(launch.inherits())));
      send(socket, launch.words());
      send(socket, launch.settings());
      send(socket, launch.places());
      List<String> reply = receive(socket);
      if (reply.size() > 1) {
        IDLE.add(socket);
        started.completeExceptionally(new IOException(reply.get(1)));
        return;
      }
      long pid = Long.parseLong(reply.get(0));
      started.complete(new Launch.Started(pid, ProcessHandle.of(pid).orElse(null), status));
      int answer = Integer.parseInt(receive(socket).get(0));
      IDLE.add(socket);
      status.complete(answer);
    } catch (IOException e) {
      if (socket != null)
        closeQuietly(socket);
      started.completeExceptionally(new IOException(HAS_FAILED + e));
      status.completeExceptionally(e);
    }
  }

  private static SocketChannel startJvm() throws IOException {
    // Only our user can enter it.
    Path folder = Files.createTempDirectory("dawn");
    Path address = folder.resolve("socket");
    try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(UnixDomainSocketAddress.of(address));
      ProcessBuilder jvm =
          new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-XX:-UsePerfData",
              "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx64m", "-Xlog:disable", "-cp",
              System.getProperty("java.class.path", ""), "dawn.rt.Utf8Starter", address.toString());
      jvm.environment().keySet().removeAll(REPLACED_VARIABLES);
      jvm.environment().put("LC_ALL", "C.UTF-8");
      jvm.inheritIO().start().onExit().thenRun(() -> closeQuietly(server));
      SocketChannel socket = server.accept();
      send(socket, replacedSettings());
      return socket;
    } finally {
      Files.deleteIfExists(address);
      Files.delete(folder);
    }
  }

  /** Each name that is set, and then its value. */
  private static List<String> replacedSettings() {
    List<String> settings = new ArrayList<>();
    for (String name : REPLACED_VARIABLES) {
      if (System.getenv(name) != null)
        settings.addAll(List.of(name, ((Text) Processes.processVariable(Text.of(name))).text()));
    }
    return settings;
  }

  /** The second JVM's. Its argument is the socket's path. */
  public static void main(String[] arguments) {
    try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(arguments[0]))) {
      List<String> settings = receive(socket);
      for (;;) {
        List<String> request = receive(socket);
        List<String> words = receive(socket);
        ProcessBuilder builder = builderWith(settings);
        if (request.get(0).equals(RUN)) {
          serve(socket, new Child(words, request.get(1), request.get(2)), builder);
        } else {
          boolean inherits = Boolean.parseBoolean(request.get(1));
          serve(socket, new Launch(words, receive(socket), inherits, receive(socket)), builder);
        }
      }
    } catch (IOException e) {
      // The program has ended.
      Runtime.getRuntime().halt(0);
    }
  }

  private static void serve(SocketChannel socket, Child child, ProcessBuilder builder)
      throws IOException {
    Child.Outcome outcome = child.canStartHere()
        ? child.run(builder)
        : new Child.Outcome(Child.PROGRAM_AT_FAULT, NO_LOCALE);
    String answer = Long.toString(outcome.answer());
    send(socket, outcome.failure() == null ? List.of(answer) : List.of(answer, outcome.failure()));
  }

  /** It does not wait for the child, so that it can still see the program end. */
  private static void serve(SocketChannel socket, Launch launch, ProcessBuilder builder)
      throws IOException {
    Launch.Started child;
    try {
      if (!launch.canStartHere())
        throw new IOException(NO_LOCALE);
      child = launch.start(builder);
    } catch (IOException e) {
      send(socket, List.of("", e.getMessage()));
      return;
    }
    send(socket, List.of(Long.toString(child.pid())));
    child.status().thenAccept(status -> {
      try {
        send(socket, List.of(status.toString()));
      } catch (IOException e) {
        // The program has ended.
      }
    });
  }

  private static ProcessBuilder builderWith(List<String> settings) {
    ProcessBuilder builder = new ProcessBuilder();
    builder.environment().keySet().removeAll(REPLACED_VARIABLES);
    for (int i = 0; i < settings.size(); i += 2)
      builder.environment().put(settings.get(i), settings.get(i + 1));
    return builder;
  }

  private static void send(SocketChannel socket, List<String> texts) throws IOException {
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(message);
    out.writeInt(texts.size());
    for (String text : texts) {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
    // A channel's stream would not write while another thread reads.
    socket.write(ByteBuffer.wrap(message.toByteArray()));
  }

  private static List<String> receive(SocketChannel socket) throws IOException {
    DataInputStream in = new DataInputStream(Channels.newInputStream(socket));
    List<String> texts = new ArrayList<>();
    for (int count = in.readInt(); texts.size() < count;) {
      byte[] bytes = new byte[in.readInt()];
      in.readFully(bytes);
      texts.add(new String(bytes, StandardCharsets.UTF_8));
    }
    return texts;
  }

  private static void closeQuietly(Channel channel) {
    try {
      channel.close();
    } catch (IOException e) {
      // Nothing more is wanted of it.
    }
  }
}
