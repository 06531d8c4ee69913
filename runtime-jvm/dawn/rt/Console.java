package dawn.rt;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;

/** The standard streams. They carry bytes, so the locale has no say. */
public final class Console {
  private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
  private static final FileOutputStream ERR = new FileOutputStream(FileDescriptor.err);
  /** Java may print, block or exit at any moment, so nothing may wait in a buffer. */
  private static final boolean IS_BUFFERED = !Mode.USES_JAVA && !outputIsTerminal();
  private static final byte[] pending = new byte[1 << 16];
  private static int pendingSize;
  private static boolean isOutputClosed;
  /** A line ended at a carriage return, so a line feed that follows belongs to it. */
  private static boolean afterCarriageReturn;

  private Console() {}

  private static boolean outputIsTerminal() {
    try {
      String path = new File("/dev/stdout").getCanonicalPath();
      return path.startsWith("/dev/pts") || path.startsWith("/dev/tty");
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
    System.setOut(JavaOutput.printer());
    System.setErr(new PrintStream(ERR, true, StandardCharsets.UTF_8));
  }

  private static void writeError(byte[] bytes, int size) {
    try {
      ERR.write(bytes, 0, size);
    } catch (IOException e) {
      // There is nowhere left to say so.
    }
  }

  /** A closed pipe does not end a program (spec 11). Other lost output does. */
  private static void writeOutput(byte[] bytes, int start, int size) {
    try {
      if (!isOutputClosed)
        OUT.write(bytes, start, size);
    } catch (IOException e) {
      isOutputClosed = true;
      String reason = String.valueOf(e.getMessage());
      if (reason.equals("Connection reset by peer") || reason.equals(brokenPipeText()))
        return;
      byte[] message = "fatal: cannot write to stdout: ".concat(reason).concat("\n").getBytes(
          StandardCharsets.UTF_8);
      writeError(message, message.length);
      Runtime.getRuntime().halt(1);
    }
  }

  /** Java gives only an error's text, and that in the user's language. */
  private static String brokenPipeText() {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return null;
    } catch (IOException e) {
      return e.getMessage();
    }
  }

  static void flush() {
    if (pendingSize > 0)
      writeOutput(pending, 0, pendingSize);
    pendingSize = 0;
  }

  public static void consoleWrite(boolean toStderr, Object string) {
    Seq text = (Seq) string;
    if (toStderr || text.length > pending.length - pendingSize)
      flush();
    if (toStderr) {
      writeError(text.bytes(), text.length);
    } else if (text.length > pending.length || !IS_BUFFERED) {
      writeOutput(text.bytes(), 0, text.length);
    } else {
      System.arraycopy(text.bytes(), 0, pending, pendingSize, text.length);
      pendingSize += text.length;
    }
  }

  public static void consoleFlush() {
    flush();
  }

  public static long consoleReadByte() {
    try {
      // Whoever is to answer must first see the question.
      if (pendingSize > 0 && System.in.available() == 0)
        flush();
      return System.in.read();
    } catch (IOException e) {
      return -1;
    }
  }

  public static Object consoleReadLine() {
    long next = consoleReadByte();
    if (afterCarriageReturn && next == '\n')
      next = consoleReadByte();
    Status.set(next < 0 ? Status.END_OF_INPUT : null);
    Object line = Seq.EMPTY;
    for (; next >= 0 && next != '\n' && next != '\r'; next = consoleReadByte())
      line = Strings.stringPushByte(line, next);
    afterCarriageReturn = next == '\r';
    return line;
  }

  /** Java cannot wait for input with a time limit, so this polls. */
  public static boolean consoleReady(long timeoutMs) {
    flush();
    long start = System.nanoTime();
    try {
      while (System.in.available() == 0) {
        if ((System.nanoTime() - start) / 1_000_000 >= timeoutMs)
          return false;
        Thread.sleep(1);
      }
      return true;
    } catch (IOException | InterruptedException e) {
      return false;
    }
  }
}
