package dawn.rt;

/** What is fixed once the program starts, in a class of its own so that the JIT folds it. */
final class Mode {
  /** Whether Java can print, exit, or call back on other threads. */
  static final boolean USES_JAVA = Program.usesJava;

  private Mode() {}
}
