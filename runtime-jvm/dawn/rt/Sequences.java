package dawn.rt;

import java.util.Arrays;

/**
 * The array primitives. runtime-c/arrays.h has their contracts. Those that touch an element come
 * once for each layout, as the JVM has no arrays that are generic over scalars. See also {@link
 * Rows}.
 */
public final class Sequences {
  // Each stands for its kind of buffer.
  private static final Object[] REFERENCES = {};
  private static final long[] INTEGERS = {};
  private static final double[] FLOATS = {};
  private static final byte[] BYTES = {};

  private Sequences() {}

  public static boolean objectIsArray(Object object) {
    return object instanceof Seq;
  }

  public static long objectLength(Object object) {
    return object instanceof Seq sequence ? sequence.length : 0;
  }

  public static boolean objectIsCounted() {
    return !Mode.HAS_THREADS;
  }

  public static long arrayLength(Object array) {
    return ((Seq) array).length;
  }

  public static long arrayExtent(Object array) {
    return Buffers.length(((Seq) array).buffer());
  }

  public static long arrayTally(Object array, long more) {
    return Tallies.add(((Seq) array).buffer(), more);
  }

  public static Object arraySlice(Object array, long from, long to) {
    return ((Seq) array).slice((int) from, (int) to);
  }

  public static Object arrayTruncate(Object array, long length) {
    return length == arrayLength(array) ? array : arraySlice(array, 0, length);
  }

  public static Object arrayClaim(Object array) {
    return array instanceof Seq sequence ? sequence.claimed() : array;
  }

  public static Object arrayVacate(Object array, long index) {
    Seq seq = (Seq) array;
    if (seq.setsInPlace())
      Buffers.vacate(seq.data, seq.offset + (int) index);
    return seq;
  }

  public static boolean arrayCanGrow(Object array) {
    return array instanceof Seq sequence && sequence.canGrow();
  }

  public static boolean arrayCanSet(Object array) {
    return array instanceof Seq sequence && sequence.canSet();
  }

  public static boolean arrayCanStore(Object array) {
    return array instanceof Seq sequence && sequence.setsInPlace();
  }

  /** The version in which `array_set` stores. */
  public static Object forSetting(Object array, long index) {
    Seq seq = (Seq) array;
    return seq.setsInPlace() ? seq : seq.forSetting((int) index);
  }

  /** The same. To store `undefined`, which is null, is to vacate. */
  public static Object forSetting(Object array, long index, Object value) {
    Object own = forSetting(array, index);
    return value == null ? arrayVacate(own, index) : own;
  }

  @OutOfLine
  public static Object arrayAppend(Object array, Object source, long from, long to) {
    int more = (int) (to - from);
    if (more == 0)
      return array;
    Seq grown = (Seq) array;
    if (!grown.appendsInPlace() || more > Buffers.length(grown.data) - grown.offset - grown.length)
      grown = grown.forAppending(more, ((Seq) source).buffer());
    ((Seq) source).copyTo((int) from, (int) to, grown.data, grown.offset + grown.length);
    grown.length += more;
    return grown;
  }

  @OutOfLine
  public static Object arrayPrepend(Object array, Object front) {
    return arrayLength(front) == 0 ? array : ((Seq) array).after((Seq) front);
  }

  // ---- References

  public static Object arrayNewRef(long capacity) {
    return Seq.of(new Object[Buffers.checkedLength(capacity)], 0);
  }

  public static Object arrayExpectRef(Object array, long more) {
    return array instanceof Seq seq ? seq.expecting(more, REFERENCES) : array;
  }

  @OutOfLine
  public static Object arrayFilledRef(long length, Object value) {
    Object[] data = new Object[Buffers.checkedLength(length)];
    if (value != null)
      Arrays.fill(data, Counts.pin(value));
    return Seq.of(data, data.length);
  }

  public static Object arrayGetRef(Object array, long index) {
    Seq seq = (Seq) array;
    if (seq.data instanceof Object[] data)
      return data[seq.offset + (int) index];
    return ((Object[]) seq.locate((int) index))[Journal.foundAt];
  }

  public static Object arrayLendRef(Object array, Object value) {
    return value;
  }

  public static Object arraySetRef(Object array, long index, Object value) {
    return arrayStoreRef(forSetting(array, index, value), index, value);
  }

  public static Object arrayStoreRef(Object array, long index, Object value) {
    Seq seq = (Seq) array;
    ((Object[]) seq.data)[seq.offset + (int) index] = value;
    return seq;
  }

  public static Object arrayPushRef(Object array, Object value) {
    Seq seq = (Seq) array;
    if (!seq.appendsInPlace() || seq.offset + seq.length == ((Object[]) seq.data).length)
      seq = seq.forAppending(1, REFERENCES);
    ((Object[]) seq.data)[seq.offset + seq.length++] = value;
    return seq;
  }

  // ---- Integers

  public static Object arrayNewInt(long capacity) {
    return Seq.of(new long[Buffers.checkedLength(capacity)], 0);
  }

  public static Object arrayExpectInt(Object array, long more) {
    return array instanceof Seq seq ? seq.expecting(more, INTEGERS) : array;
  }

  @OutOfLine
  public static Object arrayFilledInt(long length, long value) {
    long[] data = new long[Buffers.checkedLength(length)];
    if (value != 0)
      Arrays.fill(data, value);
    return Seq.of(data, data.length);
  }

  public static long arrayGetInt(Object array, long index) {
    Seq seq = (Seq) array;
    if (seq.data instanceof long[] data)
      return data[seq.offset + (int) index];
    return ((long[]) seq.locate((int) index))[Journal.foundAt];
  }

  public static long arrayLendInt(Object array, long value) {
    return value;
  }

  public static Object arraySetInt(Object array, long index, long value) {
    return arrayStoreInt(forSetting(array, index), index, value);
  }

  public static Object arrayStoreInt(Object array, long index, long value) {
    Seq seq = (Seq) array;
    ((long[]) seq.data)[seq.offset + (int) index] = value;
    return seq;
  }

  public static Object arrayPushInt(Object array, long value) {
    Seq seq = (Seq) array;
    if (!seq.appendsInPlace() || seq.offset + seq.length == ((long[]) seq.data).length)
      seq = seq.forAppending(1, INTEGERS);
    ((long[]) seq.data)[seq.offset + seq.length++] = value;
    return seq;
  }

  // ---- Floats

  public static Object arrayNewFloat(long capacity) {
    return Seq.of(new double[Buffers.checkedLength(capacity)], 0);
  }

  public static Object arrayExpectFloat(Object array, long more) {
    return array instanceof Seq seq ? seq.expecting(more, FLOATS) : array;
  }

  @OutOfLine
  public static Object arrayFilledFloat(long length, double value) {
    double[] data = new double[Buffers.checkedLength(length)];
    if (Double.doubleToRawLongBits(value) != 0)
      Arrays.fill(data, value);
    return Seq.of(data, data.length);
  }

  public static double arrayGetFloat(Object array, long index) {
    Seq seq = (Seq) array;
    if (seq.data instanceof double[] data)
      return data[seq.offset + (int) index];
    return ((double[]) seq.locate((int) index))[Journal.foundAt];
  }

  public static double arrayLendFloat(Object array, double value) {
    return value;
  }

  public static Object arraySetFloat(Object array, long index, double value) {
    return arrayStoreFloat(forSetting(array, index), index, value);
  }

  public static Object arrayStoreFloat(Object array, long index, double value) {
    Seq seq = (Seq) array;
    ((double[]) seq.data)[seq.offset + (int) index] = value;
    return seq;
  }

  public static Object arrayPushFloat(Object array, double value) {
    Seq seq = (Seq) array;
    if (!seq.appendsInPlace() || seq.offset + seq.length == ((double[]) seq.data).length)
      seq = seq.forAppending(1, FLOATS);
    ((double[]) seq.data)[seq.offset + seq.length++] = value;
    return seq;
  }

  // ---- Bytes

  public static Object arrayNewByte(long capacity) {
    return Seq.of(new byte[Buffers.checkedLength(capacity)], 0);
  }

  public static Object arrayExpectByte(Object array, long more) {
    return array instanceof Seq seq ? seq.expecting(more, BYTES) : array;
  }

  @OutOfLine
  public static Object arrayFilledByte(long length, int value) {
    byte[] data = new byte[Buffers.checkedLength(length)];
    if (value != 0)
      Arrays.fill(data, (byte) value);
    return Seq.of(data, data.length);
  }

  public static int arrayGetByte(Object array, long index) {
    Seq seq = (Seq) array;
    if (seq.data instanceof byte[] data)
      return data[seq.offset + (int) index] & 0xff;
    return ((byte[]) seq.locate((int) index))[Journal.foundAt] & 0xff;
  }

  public static int arrayLendByte(Object array, int value) {
    return value;
  }

  public static Object arraySetByte(Object array, long index, int value) {
    return arrayStoreByte(forSetting(array, index), index, value);
  }

  public static Object arrayStoreByte(Object array, long index, int value) {
    Seq seq = (Seq) array;
    ((byte[]) seq.data)[seq.offset + (int) index] = (byte) value;
    return seq;
  }

  public static Object arrayPushByte(Object array, int value) {
    Seq seq = (Seq) array;
    if (!seq.appendsInPlace() || seq.offset + seq.length == ((byte[]) seq.data).length)
      seq = seq.forAppending(1, BYTES);
    ((byte[]) seq.data)[seq.offset + seq.length++] = (byte) value;
    return seq;
  }
}
