package dawn.rt;

/** The primitives on numbers that no single instruction does. */
public final class Numbers {
  private Numbers() {}

  public static long intNot(long a) {
    return ~a;
  }
  public static long intCountOnes(long a) {
    return Long.bitCount(a);
  }
  public static boolean intEqual(long a, long b) {
    return a == b;
  }
  public static boolean intLess(long a, long b) {
    return a < b;
  }
  public static boolean intLessUnsigned(long a, long b) {
    return a + Long.MIN_VALUE < b + Long.MIN_VALUE;
  }
  public static boolean intWithin(long index, long length) {
    return index >= 0 && index < length;
  }
  public static boolean boolNot(boolean a) {
    return !a;
  }
  public static boolean boolEqual(boolean a, boolean b) {
    return a == b;
  }
  public static boolean floatEqual(double a, double b) {
    return a == b;
  }
  public static boolean floatLess(double a, double b) {
    return a < b;
  }
  public static boolean floatLessEqual(double a, double b) {
    return a <= b;
  }
  public static long floatToBits(double a) {
    return Double.doubleToRawLongBits(a);
  }
  public static double floatFromBits(long bits) {
    return Double.longBitsToDouble(bits);
  }
  public static double floatSqrt(double a) {
    return Math.sqrt(a);
  }
  public static double floatFma(double a, double b, double c) {
    return Math.fma(a, b, c);
  }
  @OutOfLine
  public static double floatParse(Object text) {
    return Double.parseDouble(((Text) text).text());
  }

  @OutOfLine
  public static Object intToString(long value) {
    // It counts downward, as the smallest long has no opposite.
    long rest = value < 0 ? value : -value;
    int size = value < 0 ? 2 : 1;
    for (long limit = -10; rest <= limit && limit > Long.MIN_VALUE / 10; limit *= 10) size++;
    if (rest <= -1_000_000_000_000_000_000L)
      size++;
    byte[] digits = new byte[size];
    digits[0] = '-';
    // Two digits at a time, as each division waits for the last.
    for (; rest <= -100; rest /= 100) {
      int pair = (int) -(rest % 100);
      digits[--size] = (byte) ('0' + pair % 10);
      digits[--size] = (byte) ('0' + pair / 10);
    }
    int first = (int) -rest;
    digits[--size] = (byte) ('0' + first % 10);
    if (first >= 10)
      digits[--size] = (byte) ('0' + first / 10);
    return Text.of(digits);
  }

  /** The nearest int that is not negative. With no branch, the JIT can lift it out of a loop. */
  public static int clamped(long bound) {
    long positive = bound & ~(bound >> 63);
    return (int) (positive | (Integer.MAX_VALUE - positive) >> 63) & Integer.MAX_VALUE;
  }

  /** The key for a switch instruction, which takes only 32 bits. */
  public static int switchKey(long value, int noCase) {
    return (int) value == value ? (int) value : noCase;
  }
}
