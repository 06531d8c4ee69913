package dawn.rt;

/**
 * Finds an endless recursion before HotSpot does.
 *
 * <p>When HotSpot finds a stack full, it first describes every frame, which takes four times the
 * stack's memory and many seconds. No jar can pass the flag that turns that off. So each cycle of
 * calls has a probe, and once in many probes Linux is asked for the stack pointer.
 */
public final class Depth {
  /** Only the pages that a program touches cost memory. */
  static final long LIMIT = 1L << 30;
  /** How far past the limit a stack may grow between two looks. */
  static final long MARGIN = 1L << 28;

  private static final int SHORTEST_PERIOD = 1 << 8;
  private static final int LONGEST_PERIOD = 1 << 20;

  /** It starts short, so that the JIT sees the branch taken before it compiles a trap there. */
  private static int period = SHORTEST_PERIOD;
  private static int left;
  /** The highest stack pointer so far. The first look comes before any recursion. */
  private static long start;

  private Depth() {}

  public static void probe() {
    if (--left < 0)
      look();
  }

  @OutOfLine
  private static void look() {
    if (period == SHORTEST_PERIOD || period == LONGEST_PERIOD) {
      long pointer = stackPointer();
      start = Math.max(start, pointer);
      if (pointer > 0 && start - pointer > LIMIT)
        Program.failWithOverflow();
    }
    left = period = Math.min(2 * period, LONGEST_PERIOD);
  }

  /** The last number but one of the file, or 0 where there is no such file. */
  private static long stackPointer() {
    String call = MemoryLimits.read("/proc/thread-self/syscall");
    int end = call.lastIndexOf(" 0x");
    int before = call.lastIndexOf(" 0x", end - 1);
    return before < 0 ? 0 : Long.parseUnsignedLong(call.substring(before + 3, end), 16);
  }
}
