package dawn.rt;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** The standard streams. They carry bytes, so the locale has no say. */
public final class Console {
  private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
  private static final FileOutputStream ERR = new FileOutputStream(FileDescriptor.err);
  /** Java may print, block or exit at any moment, so nothing may wait in a buffer. */
  private static final boolean IS_BUFFERED = !Mode.USES_JAVA && !outputIsTerminal();
  private static final byte[] pending = new byte[1 << 16];
  private static int pendingSize;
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

  /** Makes what Java prints UTF-8 too. */
  static void shareWithJava() {
    System.setOut(new PrintStream(OUT, true, StandardCharsets.UTF_8));
    System.setErr(new PrintStream(ERR, true, StandardCharsets.UTF_8));
  }

  private static void write(FileOutputStream stream, byte[] bytes, int size) {
    try {
      stream.write(bytes, 0, size);
    } catch (IOException e) {
      // A closed pipe does not end a program (spec 11).
    }
  }

  static void flush() {
    if (pendingSize > 0)
      write(OUT, pending, pendingSize);
    pendingSize = 0;
  }

  public static void consoleWrite(boolean toStderr, Object string) {
    Seq text = (Seq) string;
    if (toStderr || text.length > pending.length - pendingSize)
      flush();
    if (toStderr || text.length > pending.length || !IS_BUFFERED) {
      write(toStderr ? ERR : OUT, text.bytes(), text.length);
    } else {
      System.arraycopy(text.data, 0, pending, pendingSize, text.length);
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
