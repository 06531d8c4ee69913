package dawn.rt;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;

/** The console's primitives. They carry bytes, so the locale has no say. */
public final class Console {
  /** Null where Java may print, block or exit at any moment, or where a person is watching. */
  private static final OutputBuffer BUFFER =
      Mode.USES_JAVA || outputIsTerminal() ? null : OutputBuffer.flushedAtShutdown();
  private static volatile boolean isOutputClosed;
  private static StandardInput substituteInput;
  /** Writes out the buffers of the open files. It is null until one is opened. */
  static volatile Runnable flushStreams;

  private Console() {}

  private static boolean outputIsTerminal() {
    try {
      String path = new File("/dev/stdout").getCanonicalPath();
      return path.startsWith("/dev/pts") || path.startsWith("/dev/tty")
          || path.equals("/dev/console");
    } catch (IOException e) {
      return false;
    }
  }

  /** A PrintStream would keep a failure to itself. */
  private static final class JavaOutput extends OutputStream {
    static PrintStream printer() {
      return new PrintStream(new JavaOutput(), true, StandardCharsets.UTF_8);
    }

    @Override
    public void write(int one) {
      write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int size) {
      writeOutput(bytes, start, size);
    }
  }

  /** Makes what Java prints UTF-8 too. */
  static void shareWithJava() {
    System.setIn(StandardInput.REAL);
    System.setOut(JavaOutput.printer());
    System.setErr(new PrintStream(StandardStream.ERR, true, StandardCharsets.UTF_8));
  }

  private static void writeError(byte[] bytes, int start, int size) {
    try {
      StandardStream.ERR.write(bytes, start, size);
    } catch (IOException e) {
      // There is nowhere left to say so.
    }
  }

  /** It never returns: the result is for the caller to throw. */
  static Error fatal(String what, IOException cause) {
    byte[] message =
        ("fatal: " + what + ": " + cause.getMessage() + "\n").getBytes(StandardCharsets.UTF_8);
    writeError(message, 0, message.length);
    Runtime.getRuntime().halt(1);
    return new AssertionError(cause);
  }

  /** A closed pipe does not end a program (spec 11). Other lost output does. */
  static void writeOutput(byte[] bytes, int start, int size) {
    try {
      if (!isOutputClosed)
        StandardStream.OUT.write(bytes, start, size);
    } catch (IOException e) {
      isOutputClosed = true;
      String reason = String.valueOf(e.getMessage());
      if (!reason.equals("Connection reset by peer") && !reason.equals(brokenPipeText()))
        throw fatal("cannot write to stdout", e);
    }
  }

  /** Java gives only an error's text, and that in the user's language. */
  private static String brokenPipeText() {
    boolean wasInterrupted = Thread.interrupted();
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return null;
    } catch (IOException e) {
      return e.getMessage();
    } finally {
      if (wasInterrupted)
        Thread.currentThread().interrupt();
    }
  }

  static void flush() {
    if (BUFFER != null)
      BUFFER.flush();
  }

  /** For a program that is about to end by itself. */
  static void finish() {
    if (flushStreams != null)
      flushStreams.run();
    if (BUFFER != null)
      BUFFER.finish();
  }

  @OutOfLine
  public static void consoleWrite(boolean toStderr, Object string) {
    Text text = (Text) string;
    if (Mode.OFFERS_JOBS && Thread.currentThread() instanceof Helper helper) {
      helper.piece.defer(text);
    } else if (toStderr) {
      flush();
      writeError(text.data(), text.offset, text.length);
    } else if (BUFFER == null) {
      writeOutput(text.data(), text.offset, text.length);
    } else {
      BUFFER.write(text.data(), text.offset, text.length);
    }
  }

  public static void consoleFlush() {
    flush();
  }

  public static boolean consoleIsClosed() {
    return isOutputClosed;
  }

  static StandardInput input() {
    if (!Mode.USES_JAVA || System.in == StandardInput.REAL)
      return StandardInput.REAL;
    if (substituteInput == null || substituteInput.substitute != System.in)
      substituteInput = new StandardInput(System.in);
    return substituteInput;
  }

  static Error unreadable(IOException cause) {
    flush();
    return fatal("cannot read stdin", cause);
  }

  public static long consoleReadByte() {
    try {
      return input().read();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  public static Object consoleReadLine() {
    try {
      byte[] line = input().readLine();
      Status.set(line == null ? Status.END_OF_INPUT : null);
      return line == null ? Text.EMPTY : Text.of(line);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  static Text readRest() {
    try {
      return Text.of(StandardInput.REAL.readAllBytes());
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Java cannot wait for input with a time limit, so this polls. */
  public static boolean consoleReady(long timeoutMs) {
    long start = System.nanoTime();
    try {
      while (input().available() == 0) {
        flush();
        if ((System.nanoTime() - start) / 1_000_000 >= timeoutMs)
          return false;
        Clock.clockSleep(1_000_000);
      }
      return true;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }
}
