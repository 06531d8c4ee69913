package dawn.rt;

/** Runs a program on a large stack. The emitter's main class extends it. */
public abstract class Program implements Runnable {
  /** Only the pages that a program touches cost memory. */
  private static final long LARGEST_STACK = 1L << 30;
  private static final long SMALLEST_STACK = 1L << 20;

  static boolean usesJava;
  static String[] arguments;

  /** Calls Dawn's `main`. */
  protected abstract void enter();

  protected final void start(String[] words, boolean callsJava) throws InterruptedException {
    arguments = words;
    usesJava = callsJava;
    if (callsJava)
      Console.shareWithJava();
    // The JVM reports on stdout a thread that it cannot start, so the first try should fit.
    long first = Math.max(SMALLEST_STACK, Math.min(LARGEST_STACK, MemoryLimits.room() / 2));
    for (long size = first;; size /= 4) {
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
      fail("fatal: ", Seq.ofText("stack overflow"), "");
    } catch (OutOfMemoryError e) {
      fail("fatal: ", Seq.ofText("out of memory"), "");
    } catch (Throwable failure) {
      StringBuilder text = new StringBuilder(failure.toString());
      for (Throwable cause = failure.getCause(); cause != null && text.length() < 1 << 16;
           cause = cause.getCause())
        text.append("\n  caused by ").append(cause);
      fail("panic: ", Seq.ofText(text.toString()), Backtrace.ofException(failure));
    }
  }

  private static void fail(String prefix, Seq message, String stack) {
    Console.consoleWrite(true,
        Strings.stringConcat(
            Strings.stringConcat(Seq.ofText(prefix), message), Seq.ofText("\n".concat(stack))));
    Processes.processExit(1);
  }
}
