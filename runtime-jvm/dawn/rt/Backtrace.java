package dawn.rt;

/** The program's own calls, as an uncaught failure shows them. */
final class Backtrace {
  static final boolean IS_WANTED = "1".equals(System.getenv("DAWN_BACKTRACE"));
  private static final int MOST_SHOWN = 64;

  /** A panic that passes through `bracket` is raised anew, so its first stack is kept here. */
  private static Throwable lastPanic;

  /** The last failure that was caught, if that was Java's and not a panic. */
  private static Throwable lastFault;

  private Backtrace() {}

  static void note() {
    if (IS_WANTED) {
      lastPanic = new Throwable();
      lastFault = null;
    }
  }

  static void noteCaught(Throwable failure) {
    if (IS_WANTED)
      lastFault = failure instanceof PanicError ? null : failure;
  }

  static String ofLastCaught() {
    return lastFault == null ? ofLastPanic() : ofException(lastFault);
  }

  static String ofLastPanic() {
    return lastPanic == null ? "" : ofException(lastPanic);
  }

  /** Unless all are wanted, only the innermost line, which does not depend on what was inlined. */
  static String ofException(Throwable failure) {
    StringBuilder text = new StringBuilder();
    int shown = 0;
    boolean isInPiece = false;
    for (StackTraceElement frame : failure.getStackTrace()) {
      boolean callsPiece = isInPiece;
      isInPiece = frame.getMethodName().contains("$piece");
      String file = frame.getFileName();
      if (file == null || !file.endsWith(".dawn") || file.startsWith("std/"))
        continue;
      String place = file + ":" + frame.getLineNumber();
      if (!IS_WANTED)
        return "  at " + place + "\n";
      String name = frame.getMethodName().split("\\$", -1)[0];
      if (name.isEmpty() || callsPiece)
        continue;
      if (++shown > MOST_SHOWN)
        return text + "  ...\n";
      text.append("  at ").append(name).append(" (").append(place).append(")\n");
    }
    return text.toString();
  }
}
