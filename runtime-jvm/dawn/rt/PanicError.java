package dawn.rt;

/** A Dawn panic. Java sees it when a callback panics. */
public final class PanicError extends Error {
  private static final long serialVersionUID = 1;

  final transient Text text;

  PanicError(Text text) {
    // Only Java ever shows the stack, and recording it is slow.
    super(null, null, false, Mode.USES_JAVA);
    this.text = text;
  }

  PanicError(String message) {
    this(Text.of(message));
    Backtrace.note();
  }

  @Override
  public String getMessage() {
    return text == null ? null : text.text();
  }
}
