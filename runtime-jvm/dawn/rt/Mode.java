package dawn.rt;

/** What is fixed once the program starts, in a class of its own so that the JIT folds it. */
final class Mode {
  /** Whether Java can print or exit. */
  static final boolean USES_JAVA = Program.usesJava;
  /** Whether it offers jobs, or gives Java a function to call on any thread. */
  static final boolean HAS_THREADS = Program.hasThreads;
  static final boolean OFFERS_JOBS = Program.withJobs != null;

  private Mode() {}
}
