package dawn.rt;

/**
 * The buffer of an array of rows, which holds their parts inline: the scalars side by side in one
 * Java array, and the references in another.
 *
 * <p>Its static methods are what reads a part, and what the writers of each kind of row are made
 * of: see passes/emit-jvm/row_classes.h. Callers pass a row's width, so that the JIT can fold it.
 */
public final class Rows {
  private static final int FIRST_CAPACITY = 4;

  /** Null if the row has no such part. A float is held as its bits. */
  public final long[] words;
  public final Object[] references;
  final int capacity;
  final byte wordsPerRow;
  final byte referencesPerRow;

  Rows(int capacity, int wordsPerRow, int referencesPerRow) {
    this.capacity = capacity;
    this.wordsPerRow = (byte) wordsPerRow;
    this.referencesPerRow = (byte) referencesPerRow;
    words = wordsPerRow == 0 ? null : new long[countOf(wordsPerRow)];
    references = referencesPerRow == 0 ? null : new Object[countOf(referencesPerRow)];
  }

  private int countOf(long perRow) {
    return Buffers.checkedLength(capacity * perRow);
  }

  void copy(int index, Rows to, int at, int count) {
    if (words != null)
      System.arraycopy(words, index * wordsPerRow, to.words, at * wordsPerRow, count * wordsPerRow);
    if (references != null)
      System.arraycopy(references, index * referencesPerRow, to.references, at * referencesPerRow,
          count * referencesPerRow);
  }

  public static long partInt(Object array, long index, int width, int column) {
    Seq seq = (Seq) array;
    if (seq.data instanceof Rows rows)
      return rows.words[(seq.offset + (int) index) * width + column];
    return oldWord(seq, index, column);
  }

  public static double partFloat(Object array, long index, int width, int column) {
    return Double.longBitsToDouble(partInt(array, index, width, column));
  }

  public static int partByte(Object array, long index, int width, int column) {
    return (int) partInt(array, index, width, column);
  }

  public static Object partRef(Object array, long index, int width, int column) {
    Seq seq = (Seq) array;
    if (seq.data instanceof Rows rows)
      return rows.references[(seq.offset + (int) index) * width + column];
    return oldReference(seq, index, column);
  }

  @OutOfLine
  private static long oldWord(Seq seq, long index, int column) {
    Rows rows = (Rows) seq.locate((int) index);
    return rows.words[Journal.foundAt * rows.wordsPerRow + column];
  }

  @OutOfLine
  private static Object oldReference(Seq seq, long index, int column) {
    Rows rows = (Rows) seq.locate((int) index);
    return rows.references[Journal.foundAt * rows.referencesPerRow + column];
  }

  public static Rows of(Object array) {
    return (Rows) ((Seq) array).data;
  }

  /** Where a row is in the buffer. */
  public static int place(Object array, long index) {
    return ((Seq) array).offset + (int) index;
  }

  @OutOfLine
  public static Object empty(long capacity, int words, int references) {
    return Seq.of(new Rows(Buffers.checkedLength(capacity), words, references), 0);
  }

  /** The array with one more row, which the caller is to write. */
  public static Object grown(Object array, int words, int references) {
    Seq seq = (Seq) array;
    if (!seq.appendsInPlace() || seq.offset + seq.length == ((Rows) seq.data).capacity)
      seq = withRoom(seq, words, references);
    seq.length++;
    return seq;
  }

  @OutOfLine
  private static Seq withRoom(Seq seq, int words, int references) {
    return seq.buffer() instanceof Rows rows ? seq.forAppending(1, rows)
                                             : (Seq) empty(FIRST_CAPACITY, words, references);
  }

  @OutOfLine
  public static Object expecting(Object array, long more, int words, int references) {
    if (!(array instanceof Seq seq))
      return array;
    Rows like = seq.data instanceof Rows rows ? rows : new Rows(0, words, references);
    return seq.expecting(more, like);
  }

  public static long lastIndex(Object array) {
    return ((Seq) array).length - 1;
  }

  /** An array of {@code length} rows, each the same as the one that {@code single} has. */
  @OutOfLine
  public static Object repeated(Object single, long length) {
    Rows row = of(single);
    Rows rows = (Rows) Buffers.like(row, length);
    boolean isBlank = true;
    for (int i = 0; i < row.wordsPerRow; i++) isBlank &= row.words[i] == 0;
    for (int i = 0; i < row.referencesPerRow; i++) isBlank &= Counts.pin(row.references[i]) == null;
    if (!isBlank && length > 0) {
      row.copy(0, rows, 0, 1);
      for (long done = 1; done < length; done *= 2)
        rows.copy(0, rows, (int) done, (int) Math.min(done, length - done));
    }
    return Seq.of(rows, rows.capacity);
  }
}
