package dawn.rt;

import java.util.Arrays;

/**
 * The array primitives. runtime-c/dawn.h has their contracts. Those that touch an element come once
 * for each layout, as the JVM has no arrays that are generic over scalars.
 */
public final class Sequences {
  private static final int SPARE_WORDS = 3;
  private static final int SPARE_BYTES = 16;

  private Sequences() {}

  public static long arrayLength(Object array) {
    return ((Seq) array).length;
  }

  public static Object arrayTruncate(Object array, long length) {
    Seq old = (Seq) array;
    return length == old.length ? old : new Seq(old.data, (int) length, false);
  }

  public static Object arrayClaim(Object array) {
    return array;
  }

  public static Object arrayVacate(Object array, long index) {
    return array;
  }

  public static boolean arrayCanPush(Object array, long length) {
    return ((Seq) array).isOpen() && ((Seq) array).length == length;
  }

  /** Nothing here knows who else sees an array. */
  public static boolean arrayCanSet(Object array) {
    return false;
  }

  private static Seq appended(Object room, Seq old, Object source, long from, long to) {
    int more = (int) (to - from);
    if (more > 0)
      System.arraycopy(((Seq) source).data, (int) from, room, old.length, more);
    return new Seq(room, old.length + more, true);
  }

  // ---- References

  private static Object[] roomForRef(Seq old, long more) {
    boolean isOurs = old.claim();
    if (isOurs && more <= ((Object[]) old.data).length - old.length)
      return (Object[]) old.data;
    return old.copyInto(new Object[old.nextCapacity(isOurs, (int) more, SPARE_WORDS)]);
  }

  public static Object arrayNewRef(long capacity) {
    return new Seq(new Object[Seq.checkedLength(capacity)], 0, true);
  }

  public static Object arrayFilledRef(long length, Object value) {
    Object[] data = new Object[Seq.checkedLength(length)];
    Arrays.fill(data, value);
    return Seq.of(data, data.length);
  }

  public static Object arrayGetRef(Object array, long index) {
    return ((Object[]) ((Seq) array).data)[(int) index];
  }

  public static Object arraySetRef(Object array, long index, Object value) {
    Seq old = (Seq) array;
    return arrayStoreRef(
        Seq.of(Arrays.copyOf((Object[]) old.data, old.length), old.length), index, value);
  }

  public static Object arrayStoreRef(Object array, long index, Object value) {
    ((Object[]) ((Seq) array).data)[(int) index] = value;
    return array;
  }

  public static Object arrayPushRef(Object array, Object value) {
    Seq old = (Seq) array;
    Object[] room = roomForRef(old, 1);
    room[old.length] = value;
    return new Seq(room, old.length + 1, true);
  }

  public static Object arrayAppendRef(Object array, Object source, long from, long to) {
    return appended(roomForRef((Seq) array, to - from), (Seq) array, source, from, to);
  }

  // ---- Integers

  private static long[] roomForInt(Seq old, long more) {
    boolean isOurs = old.claim();
    if (isOurs && more <= ((long[]) old.data).length - old.length)
      return (long[]) old.data;
    return old.copyInto(new long[old.nextCapacity(isOurs, (int) more, SPARE_WORDS)]);
  }

  public static Object arrayNewInt(long capacity) {
    return new Seq(new long[Seq.checkedLength(capacity)], 0, true);
  }

  public static Object arrayFilledInt(long length, long value) {
    long[] data = new long[Seq.checkedLength(length)];
    Arrays.fill(data, value);
    return Seq.of(data, data.length);
  }

  public static long arrayGetInt(Object array, long index) {
    return ((long[]) ((Seq) array).data)[(int) index];
  }

  public static Object arraySetInt(Object array, long index, long value) {
    Seq old = (Seq) array;
    return arrayStoreInt(
        Seq.of(Arrays.copyOf((long[]) old.data, old.length), old.length), index, value);
  }

  public static Object arrayStoreInt(Object array, long index, long value) {
    ((long[]) ((Seq) array).data)[(int) index] = value;
    return array;
  }

  public static Object arrayPushInt(Object array, long value) {
    Seq old = (Seq) array;
    long[] room = roomForInt(old, 1);
    room[old.length] = value;
    return new Seq(room, old.length + 1, true);
  }

  public static Object arrayAppendInt(Object array, Object source, long from, long to) {
    return appended(roomForInt((Seq) array, to - from), (Seq) array, source, from, to);
  }

  // ---- Floats

  private static double[] roomForFloat(Seq old, long more) {
    boolean isOurs = old.claim();
    if (isOurs && more <= ((double[]) old.data).length - old.length)
      return (double[]) old.data;
    return old.copyInto(new double[old.nextCapacity(isOurs, (int) more, SPARE_WORDS)]);
  }

  public static Object arrayNewFloat(long capacity) {
    return new Seq(new double[Seq.checkedLength(capacity)], 0, true);
  }

  public static Object arrayFilledFloat(long length, double value) {
    double[] data = new double[Seq.checkedLength(length)];
    Arrays.fill(data, value);
    return Seq.of(data, data.length);
  }

  public static double arrayGetFloat(Object array, long index) {
    return ((double[]) ((Seq) array).data)[(int) index];
  }

  public static Object arraySetFloat(Object array, long index, double value) {
    Seq old = (Seq) array;
    return arrayStoreFloat(
        Seq.of(Arrays.copyOf((double[]) old.data, old.length), old.length), index, value);
  }

  public static Object arrayStoreFloat(Object array, long index, double value) {
    ((double[]) ((Seq) array).data)[(int) index] = value;
    return array;
  }

  public static Object arrayPushFloat(Object array, double value) {
    Seq old = (Seq) array;
    double[] room = roomForFloat(old, 1);
    room[old.length] = value;
    return new Seq(room, old.length + 1, true);
  }

  public static Object arrayAppendFloat(Object array, Object source, long from, long to) {
    return appended(roomForFloat((Seq) array, to - from), (Seq) array, source, from, to);
  }

  // ---- Bytes

  static byte[] roomForByte(Seq old, long more) {
    boolean isOurs = old.claim();
    if (isOurs && more <= ((byte[]) old.data).length - old.length)
      return (byte[]) old.data;
    return old.copyInto(new byte[old.nextCapacity(isOurs, (int) more, SPARE_BYTES)]);
  }

  public static Object arrayNewByte(long capacity) {
    return new Seq(new byte[Seq.checkedLength(capacity)], 0, true);
  }

  public static Object arrayFilledByte(long length, int value) {
    byte[] data = new byte[Seq.checkedLength(length)];
    Arrays.fill(data, (byte) value);
    return Seq.of(data, data.length);
  }

  public static int arrayGetByte(Object array, long index) {
    return ((byte[]) ((Seq) array).data)[(int) index] & 0xff;
  }

  public static Object arraySetByte(Object array, long index, int value) {
    Seq old = (Seq) array;
    return arrayStoreByte(
        Seq.of(Arrays.copyOf((byte[]) old.data, old.length), old.length), index, value);
  }

  public static Object arrayStoreByte(Object array, long index, int value) {
    ((byte[]) ((Seq) array).data)[(int) index] = (byte) value;
    return array;
  }

  public static Object arrayPushByte(Object array, int value) {
    Seq old = (Seq) array;
    byte[] room = roomForByte(old, 1);
    room[old.length] = (byte) value;
    return new Seq(room, old.length + 1, true);
  }

  public static Object arrayAppendByte(Object array, Object source, long from, long to) {
    return appended(roomForByte((Seq) array, to - from), (Seq) array, source, from, to);
  }
}
