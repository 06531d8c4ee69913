package dawn.rt;

/** Raising and catching. What a Dawn `try` catches is the Throwable itself. */
public final class Failures {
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

  /** The outermost frame catches too, so a panic is always raised. */
  public static boolean isGuarded() {
    return true;
  }

  public static void stackNote() {
    Backtrace.note();
  }

  public static void stackPrint() {
    Console.consoleWrite(true, Seq.ofText(Backtrace.ofLastCaught()));
  }

  /** What to throw for a panic's message, or for a failure that was caught. */
  public static Throwable raised(Object failure) {
    if (failure instanceof Obj)
      return new Discarded(failure);
    return failure instanceof Seq message ? new PanicError(message) : (Throwable) failure;
  }

  /** Running out of memory or stack is no value, and ends the program as it does natively. */
  public static Object caught(Throwable failure) {
    if (failure instanceof VirtualMachineError fatal)
      throw fatal;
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
    return Seq.ofText(failure.getClass().getName());
  }

  public static Object caughtMessage(Object failure) {
    if (failure instanceof PanicError panic)
      return panic.text;
    String message = ((Throwable) failure).getMessage();
    return message == null ? Seq.EMPTY : Java.fromString(message);
  }

  public static Object caughtCause(Object failure) {
    Throwable cause = ((Throwable) failure).getCause();
    return cause == null ? Seq.EMPTY : Java.fromString(cause.toString());
  }
}
