package dawn.rt;

/** Runs a program on a large stack. The emitter's main class extends it. */
public abstract class Program implements Runnable {
  private static final long LARGEST_STACK = Depth.LIMIT + Depth.MARGIN;
  private static final long SMALLEST_STACK = 1L << 20;

  static boolean usesJava;
  static boolean hasThreads;
  /** The program, if it offers jobs. */
  static Program withJobs;
  static long stackSize;
  static String[] arguments;

  /** Calls Dawn's `main`, or on a helper's thread one piece of a job. */
  protected abstract void enter();

  protected final void start(String[] words, boolean callsJava, boolean usesThreads,
      boolean offersJobs) throws InterruptedException {
    arguments = words;
    usesJava = callsJava;
    hasThreads = usesThreads;
    withJobs = offersJobs ? this : null;
    if (callsJava)
      Console.shareWithJava();
    // The JVM reports on stdout a thread that it cannot start, so the first try should fit.
    long first = Math.max(SMALLEST_STACK, Math.min(LARGEST_STACK, MemoryLimits.room() / 2));
    for (long size = first;; size /= 4) {
      stackSize = size;
      Thread thread = new Thread(null, this, "main", size);
      try {
        thread.start();
      } catch (OutOfMemoryError e) {
        if (size <= SMALLEST_STACK)
          throw e;
        continue;
      }
      // Threads that Java started keep the process alive after this.
      thread.join();
      return;
    }
  }

  @Override
  public final void run() {
    try {
      enter();
      Console.finish();
    } catch (PanicError panic) {
      fail("panic: ", panic.text, Backtrace.ofLastPanic());
    } catch (StackOverflowError e) {
      failWithOverflow();
    } catch (OutOfMemoryError e) {
      fail("fatal: ", Text.of("out of memory"), "");
    } catch (Throwable failure) {
      StringBuilder text = new StringBuilder(failure.toString());
      for (Throwable cause = failure.getCause(); cause != null && text.length() < 1 << 16;
           cause = cause.getCause())
        text.append("\n  caused by ").append(cause);
      fail("panic: ", Text.of(text.toString()), Backtrace.ofException(failure));
    }
  }

  static void failWithOverflow() {
    fail("fatal: ", Text.of("stack overflow"), "");
  }

  static void fail(String prefix, Text message, String stack) {
    Console.consoleWrite(true,
        Strings.stringConcat(
            Strings.stringConcat(Text.of(prefix), message), Text.of("\n".concat(stack))));
    Processes.processExit(1);
  }
}
