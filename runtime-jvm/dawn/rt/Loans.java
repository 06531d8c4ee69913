package dawn.rt;

import java.util.Arrays;

/**
 * The copies that Java has of one variable's Bytes. What it writes there the program would never
 * see, so that is a panic. passes/desugar/java_bytes.h says where these methods are called.
 */
public final class Loans {
  /** Up to this length, a comparison costs little more than a call. */
  private static final int SHORT = 256;

  private static final class Loan {
    final Object bytes;
    final byte[] copy;
    final Object method;

    Loan(Object bytes, byte[] copy, Object method) {
      this.bytes = bytes;
      this.copy = copy;
      this.method = method;
    }
  }

  private final Object variable;
  /** For each call that the variable is passed to, the latest. */
  private final Loan[] loans;
  /** How often each use of the variable has run since the latest loan. */
  private final long[] useCounts;

  private Loans(Object variable, int calls, int uses) {
    this.variable = variable;
    loans = new Loan[calls];
    useCounts = new long[uses];
  }

  public static Object of(Object variable, int calls, int uses) {
    return new Loans(variable, calls, uses);
  }

  public static byte[] lend(Object bytes) {
    return Java.toBytes(bytes);
  }

  private static boolean differ(Object bytes, byte[] copy) {
    Text text = (Text) bytes;
    return !Arrays.equals(
        text.data(), text.offset, text.offset + copy.length, copy, 0, copy.length);
  }

  public static void requireUnchanged(Object bytes, byte[] copy, Object method) {
    if (differ(bytes, copy))
      throw new PanicError(Java.toString(method) + " wrote into a `Bytes` argument, and `Bytes` "
          + "never change: use a method that gives its bytes, or one that takes a `ByteBuffer`");
  }

  public static void keep(Object bytes, byte[] copy, Object method, Object watch, int call) {
    requireUnchanged(bytes, copy, method);
    ((Loans) watch).loans[call] = new Loan(bytes, copy, method);
    Arrays.fill(((Loans) watch).useCounts, 0);
  }

  public static void requireCurrent(Object bytes, Object watch, int use) {
    Loans kept = (Loans) watch;
    // Ever more rarely, or a loop over long Bytes would take quadratic time.
    if (((Text) bytes).length > SHORT && Long.bitCount(++kept.useCounts[use]) != 1)
      return;
    for (Loan loan : kept.loans) {
      if (loan != null && loan.bytes == bytes && differ(bytes, loan.copy))
        throw new PanicError("Java wrote into the copy of `" + Java.toString(kept.variable)
            + "` that " + Java.toString(loan.method) + " kept, and `Bytes` never change: read "
            + "the bytes back from the Java object");
    }
  }
}
