package dawn.rt;

/** What is fixed once the program starts, in a class of its own so that the JIT folds it. */
final class Mode {
  /** Whether Java can print or exit. */
  static final boolean USES_JAVA = Program.usesJava;
  /** Whether Java is given a function, which it may call on other threads. */
  static final boolean HAS_THREADS = Program.isCalledBack;

  private Mode() {}
}
