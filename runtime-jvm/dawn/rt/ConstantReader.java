package dawn.rt;

/**
 * Builds a class's constants from the text that emit-jvm wrote, which takes far less room than code
 * would. passes/emit-jvm/class_constants.h gives the format.
 */
public final class ConstantReader {
  private static final int TEXT = 0;
  private static final int EMPTY_ARRAY = 1;
  private static final int REFERENCES = 2;
  private static final int INTEGERS = 3;
  private static final int FLOATS = 4;
  private static final int BYTES = 5;
  private static final int ROWS = 6;
  private static final int FIRST_CLASS = 7;

  private final StringBuilder data = new StringBuilder();
  private int at;
  private Object[] values;

  public ConstantReader add(String piece) {
    data.append(piece);
    return this;
  }

  /** Takes an object of each class that the data names. */
  public Object[] readAll(Obj[] classes) {
    values = new Object[nextByte()];
    for (int i = 0; i < values.length; i++) {
      int kind = nextByte();
      int number = nextByte();
      values[i] = Counts.pin(kind >= FIRST_CLASS ? classes[kind - FIRST_CLASS].read(number, this)
                                                 : nextSequence(kind, number));
    }
    return values;
  }

  private Rows nextRows(int length) {
    Rows rows = new Rows(length, nextByte(), nextByte());
    for (int i = 0; i < length * rows.wordsPerRow; i++) rows.words[i] = nextInt();
    for (int i = 0; i < length * rows.referencesPerRow; i++) rows.references[i] = nextRef();
    return rows;
  }

  private static Object newBuffer(int kind, int length) {
    if (kind == REFERENCES)
      return new Object[length];
    if (kind == INTEGERS)
      return new long[length];
    return kind == FLOATS ? new double[length] : new byte[length];
  }

  private Object nextSequence(int kind, int length) {
    if (kind == EMPTY_ARRAY)
      return Seq.EMPTY;
    if (kind == ROWS)
      return Seq.constant(nextRows(length), length);
    Object array = newBuffer(kind, length);
    for (int i = 0; i < length; i++) {
      if (kind == TEXT)
        ((byte[]) array)[i] = (byte) data.charAt(at++);
      if (kind == REFERENCES)
        ((Object[]) array)[i] = nextRef();
      if (kind == INTEGERS)
        ((long[]) array)[i] = nextInt();
      if (kind == FLOATS)
        ((double[]) array)[i] = nextFloat();
      if (kind == BYTES)
        ((byte[]) array)[i] = (byte) nextByte();
    }
    return kind == TEXT ? Text.of((byte[]) array) : Seq.constant(array, length);
  }

  public long nextInt() {
    long zigzag = 0;
    for (int shift = 0;; shift += 7) {
      char next = data.charAt(at++);
      zigzag |= (next & 0x7fL) << shift;
      if (next < 0x80)
        return zigzag >>> 1 ^ -(zigzag & 1);
    }
  }

  public int nextByte() {
    return (int) nextInt();
  }
  public double nextFloat() {
    return Double.longBitsToDouble(nextInt());
  }
  public Object nextRef() {
    return values[nextByte()];
  }
}
