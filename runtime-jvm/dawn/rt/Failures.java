package dawn.rt;

/** Raising and catching. What a Dawn `try` catches is the Throwable itself. */
public final class Failures {
  private static int guards;

  private Failures() {}

  /** Carries the object that `discard` raises. */
  private static final class Discarded extends Error {
    private static final long serialVersionUID = 1;

    final transient Object raised;

    Discarded(Object raised) {
      super(null, null, false, false);
      this.raised = raised;
    }
  }

  public static boolean isComptime() {
    return false;
  }

  /** Threads do not count their guards, so there a panic is always raised. */
  public static boolean isGuarded() {
    return Mode.HAS_THREADS || guards > 0;
  }

  /** Before the call of a `try`, which ends in {@link #leaveGuard} or {@link #caught}. */
  public static void enterGuard() {
    if (!Mode.HAS_THREADS)
      guards++;
  }

  public static void leaveGuard() {
    if (!Mode.HAS_THREADS)
      guards--;
  }

  public static void stackNote() {
    Backtrace.note();
  }

  public static void stackPrint() {
    Console.consoleWrite(true, Text.of(Backtrace.ofLastCaught()));
  }

  /** What to throw for a panic's message, or for a failure that was caught. */
  public static Throwable raised(Object failure) {
    if (failure instanceof Obj)
      return new Discarded(failure);
    return failure instanceof Text message ? new PanicError(message) : (Throwable) failure;
  }

  /** Running out of memory or stack is no value, and ends the program as it does natively. */
  public static Object caught(Throwable failure) {
    if (failure instanceof VirtualMachineError fatal)
      throw fatal;
    leaveGuard();
    Backtrace.noteCaught(failure);
    return failure instanceof Discarded discarded ? discarded.raised : failure;
  }

  public static Throwable unreachable() {
    return new InternalError("unreachable code was reached: this is a fault of the Dawn compiler");
  }

  public static long caughtKind(Object failure) {
    if (failure instanceof PanicError)
      return 0;
    if (failure instanceof Obj)
      return 3;
    return failure instanceof Exception ? 1 : 2;
  }

  public static Object caughtName(Object failure) {
    return Text.of(failure.getClass().getName());
  }

  public static Object caughtMessage(Object failure) {
    if (failure instanceof PanicError panic)
      return Counts.pin(panic.text);
    String message = ((Throwable) failure).getMessage();
    return message == null ? Text.EMPTY : Java.fromString(message);
  }

  public static Object caughtCause(Object failure) {
    Throwable cause = ((Throwable) failure).getCause();
    return cause == null ? Text.EMPTY : Java.fromString(cause.toString());
  }
}
